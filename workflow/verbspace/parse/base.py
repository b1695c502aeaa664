"""What a parser is."""

from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from verbspace.data.parses import Tokens
from verbspace.io.imports import load_subclass
from verbspace.locations import CORE_ENVIRONMENT
from verbspace.settings.stages import ParserSettings


class Identity(NamedTuple):
    """What a parser's trees depend on, besides its code. Files count by their content."""

    values: object
    files: list[Path]


class Parser:
    """A subclass gives `parse`. The workflow makes one just to ask what it needs, so it loads its model lazily."""

    def __init__(self, settings: ParserSettings, language: str) -> None:
        self.settings = settings
        self.language = language

    def parse(self, texts: pa.Array) -> Tokens:
        raise NotImplementedError

    def identity(self) -> Identity:
        """By default the language and the `parser` settings, with the files in its `folder` and `model`."""
        files = []
        for place in (self.settings.folder, Path(self.settings.model)):
            if place and place.is_absolute():
                files += [path for path in sorted([place, *place.rglob("*")]) if path.is_file()]
        return Identity([self.language, self.settings.model_dump()], files)

    def environment(self) -> str:
        """The environment in envs/ that it runs in."""
        return CORE_ENVIRONMENT

    def download_marker(self) -> Path | None:
        """If it has a model to `download` first, the file that says that this is done."""
        return None

    def download(self) -> None:
        raise NotImplementedError


def make_parser(settings: ParserSettings, language: str) -> Parser:
    return load_subclass(settings.import_path, Parser)(settings, language)
