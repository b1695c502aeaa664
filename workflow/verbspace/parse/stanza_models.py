"""Which of Stanza's models parse a language, by the `resources.json` in a folder of them."""

import json
from pathlib import Path

from verbspace.io.errors import InputError, first_few

STEPS = ("tokenize", "mwt", "pos", "lemma", "depparse")
# For `auto`. Some small languages have only the second, and `stanza.download` fetches only that.
USUAL_PACKAGES = ("default_fast", "default")
# It stands for the lemmatiser of a language whose words do not inflect, and has no file.
IDENTITY = "identity"

# The name of a model for each step.
type Package = dict[str, str]


def with_files(package: Package) -> Package:
    return {step: model for step, model in package.items() if model != IDENTITY}


class Catalogue:
    """`language` is as Stanza names it: `zh-hans` for `zh`, and `nb` for `no`."""

    def __init__(self, folder: Path, language: str) -> None:
        listing = folder / "resources.json"
        if not listing.is_file():
            raise InputError(f"{folder} has no resources.json. Name the `model_dir` that `stanza.download` filled.")
        try:
            resources = json.loads(listing.read_bytes())
        except ValueError as error:
            raise InputError(f"{listing} is damaged ({error}). Download it again.") from error
        if language not in resources:
            raise InputError(f"Stanza has no models for the language `{language}`")
        self.language: str = resources[language].get("alias", language)
        self.folder = folder / self.language
        self._packages: dict[str, Package] = resources[self.language].get("packages", {})
        self._parsers = resources[self.language].get("depparse", {})

    def _package(self, name: str) -> Package | None:
        """None if it cannot parse. The name may also be one that a model of each step has."""
        if name in self._packages:
            package = {"lemma": IDENTITY} | self._packages[name]
            return {step: package[step] for step in STEPS if step in package} if "depparse" in package else None
        return {step: name for step in STEPS if step != "mwt"} if name in self._parsers else None

    def choices(self, name: str) -> list[Package]:
        """The best first."""
        found = list(filter(None, map(self._package, USUAL_PACKAGES if name == "auto" else [name])))
        if not found:
            known = first_few(list(filter(self._package, self._packages))) or "none"
            raise InputError(f"Stanza has no package `{name}` that parses {self.language}. It has: {known}")
        return found

    def _missing(self, package: Package) -> list[Path]:
        files = (self.folder / step / f"{model}.pt" for step, model in with_files(package).items())
        return [file for file in files if not file.is_file()]

    def at_hand(self, name: str) -> Package:
        """The best that the folder has all of."""
        choices = self.choices(name)
        for package in choices:
            if not self._missing(package):
                return package
        raise InputError(f"Stanza's model {self._missing(choices[-1])[0]} is missing")
