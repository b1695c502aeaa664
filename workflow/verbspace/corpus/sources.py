"""From the `corpus` setting to a list of distinct files, each with how to read it."""

import glob
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from verbspace.errors import InputError
from verbspace.textfiles import open_bytes, plain_suffix

PARSED_FORMATS = ("conllu", "conllx", "ukwac")
BY_EXTENSION = {
    ".txt": "text",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".parquet": "parquet",
    ".conllu": "conllu",
    ".conllx": "conllx",
    ".conll": "conllx",
}
BY_FIRST_LINE = {
    "wikiextractor": r"<doc\b",
    "ukwac": r"<text\b",
    "jsonl": r'\{\s*"',
    "parquet": r"PAR1",
    "conllu": r"(#[^\r\n]*+\s++)*+1(-\d+)?(\t[^\t\n]*){7}",
}
NOT_PLAIN_TEXT = {".csv", ".tsv", ".html", ".htm", ".xml", ".rtf", ".pdf", ".docx", ".zip", ".tar", ".zst"}

# A folder that holds this is a run's output, and never part of a corpus.
RUN_MARK = ".verbspace"


@dataclass(frozen=True)
class Source:
    path: Path
    format: str = "auto"
    encoding: str = "auto"
    layout: str = "auto"
    text_column: str = "text"

    def settled(self) -> "Source":
        """The same source with its format and encoding named."""
        found = self.format if self.format != "auto" else self._format()
        own_encoding = "latin-1" if found == "ukwac" else "utf-8"
        return replace(self, format=found, encoding=own_encoding if self.encoding == "auto" else self.encoding)

    def _format(self) -> str:
        suffix = plain_suffix(self.path)
        if suffix in BY_EXTENSION:
            return BY_EXTENSION[suffix]
        with open_bytes(self.path) as file:
            # The marks are all ASCII, so this holds for wide encodings too.
            start = file.read(1 << 16).decode("ascii", "ignore").replace("\0", "").lstrip()
        for name, pattern in BY_FIRST_LINE.items():
            if re.match(pattern, start):
                return name
        if suffix in NOT_PLAIN_TEXT:
            raise InputError(
                f"{self.path}: {suffix} is not a corpus format. Convert it, or set `format` (--format) "
                "to text to read it as it is."
            )
        return "text"


def _files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder, followlinks=True):
        here = Path(parent)
        folders[:] = sorted(
            name
            for name in folders
            if not name.startswith((".", "__MACOSX"))
            and not (here / name / RUN_MARK).exists()
            and not here.resolve().is_relative_to((here / name).resolve())
        )
        litter = ("thumbs.db", "desktop.ini")
        yield from (here / name for name in sorted(names) if name[0] != "." and name.lower() not in litter)


def _matches(pattern: str) -> list[Path]:
    if Path(pattern).exists():
        found = [Path(pattern)]
    else:
        # The part that exists is a real folder, whatever characters its name holds.
        root = next(parent for parent in Path(pattern).absolute().parents if parent.exists())
        rest = str(Path(pattern).absolute().relative_to(root))
        found = [root / name for name in sorted(glob.glob(rest, root_dir=root, recursive=True))]  # noqa: PTH207
        in_runs = {
            folder: (folder / RUN_MARK).exists() for path in found for folder in path.parents[: -len(root.parts)]
        }
        found = [path for path in found if not any(map(in_runs.get, path.parents)) and not (path / RUN_MARK).exists()]
    files = [file for path in found for file in (_files_under(path) if path.is_dir() else [path])]
    if not files:
        raise InputError(f"{pattern}: no corpus file matches this")
    return files


def find_sources(entries: Sequence[Mapping[str, Any]]) -> list[Source]:
    """A file that is named twice, under any name, is read once, with its first entry's settings."""
    sources: dict[tuple[int, int], Source] = {}
    for entry in entries:
        options = {key: value for key, value in entry.items() if key != "path"}
        for file in _matches(entry["path"]):
            if not file.is_file():
                raise InputError(f"{file}: not a regular file")
            status = file.stat()
            sources.setdefault((status.st_dev, status.st_ino), Source(file, **options))
    return list(sources.values())
