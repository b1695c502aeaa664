"""Stanza: any language that it has a model for, on a CPU or a GPU. It runs in an environment of its own."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow as pa

from verbspace.data.parses import Token, Tokens
from verbspace.io.downloads import require_network
from verbspace.io.errors import InputError
from verbspace.locations import cache_folder, environment_file
from verbspace.parse.base import Identity, Parser
from verbspace.parse.stanza_models import Catalogue, with_files

UNITS_AT_ONCE = 200


def _token(unit: int, word: Any, text: str) -> Token:
    whole = word.parent
    is_followed_by_space = text[whole.end_char : whole.end_char + 1] == " "
    return Token(
        unit=unit,
        starts_sentence=word.id == 1,
        form=word.text,
        space=is_followed_by_space or word is not whole.words[-1],
        lemma=word.lemma or word.text,
        upos=word.upos,
        tag=word.xpos or "_",
        head=word.head - word.id if word.head else 0,
        label=word.deprel,
        features=word.feats or "",
    )


class StanzaParser(Parser):
    @property
    def folder(self) -> Path:
        return self.settings.folder or cache_folder() / "stanza" / f"{self.language}-{self.settings.model}"

    @cached_property
    def pipeline(self) -> Any:
        import stanza
        import torch

        # Stanza itself would go on with the processor, and take days.
        if self.settings.gpu and not torch.cuda.is_available():
            raise InputError("`parser.gpu` is set, but this job has no GPU that torch can use")
        catalogue = Catalogue(self.folder, self.language)
        try:
            return stanza.Pipeline(
                catalogue.language,
                dir=str(self.folder),
                package=None,
                processors=catalogue.at_hand(self.settings.model),
                use_gpu=self.settings.gpu,
                download_method=None,
                verbose=False,
            )
        except (FileNotFoundError, ValueError) as error:
            raise InputError(
                f"Stanza's {self.settings.model} model for {self.language} cannot be loaded from {self.folder}: {error}"
            ) from error

    def _tokens(self, texts: list[str]) -> Iterator[Token]:
        for first in range(0, len(texts), UNITS_AT_ONCE):
            documents = self.pipeline.bulk_process(texts[first : first + UNITS_AT_ONCE])
            for unit, document in enumerate(documents, first):
                for word in document.iter_words():
                    yield _token(unit, word, document.text)

    def parse(self, texts: pa.Array) -> Tokens:
        return Tokens.of(self._tokens(texts.to_pylist()))

    def identity(self) -> Identity:
        """A downloaded model is known by its name and Stanza's version, which the environment pins."""
        files = [environment_file(self.environment())]
        if self.settings.folder:
            files += sorted(Catalogue(self.folder, self.language).folder.rglob("*.pt"))
        return Identity([self.language, self.settings.model, self.settings.gpu], files)

    def environment(self) -> str:
        return "stanza"

    def download_marker(self) -> Path | None:
        return None if self.settings.folder else self.folder / "downloaded"

    def download(self) -> None:
        from stanza.resources import common

        require_network(f"Stanza's {self.language} model (see `parser.folder`)")
        common.download_resources_json(str(self.folder))
        catalogue = Catalogue(self.folder, self.language)
        processors = with_files(catalogue.choices(self.settings.model)[0])
        common.download(catalogue.language, str(self.folder), package=None, processors=processors, download_json=False)
