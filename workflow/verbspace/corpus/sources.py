"""From the `corpus` setting to a list of distinct files, each with how to read it."""

import glob
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from verbspace.io.errors import InputError, first_few
from verbspace.io.folders import is_ours
from verbspace.io.textfiles import inner_suffix, open_bytes
from verbspace.settings.formats import CONVERSIONS, FORMATS
from verbspace.settings.stages import CorpusEntry

LITTER = ("thumbs.db", "desktop.ini")
SNIFFED_BYTES = 1 << 16
BYTE_ORDER_MARKS = "\xef\xbb\xbf\xfe\xff"


@dataclass(frozen=True)
class Source:
    """A file that was unpacked for reading has its `archive`, and its path in that as `member`."""

    path: Path
    format: str = "auto"
    encoding: str = "auto"
    layout: str = "auto"
    text_column: str = "text"
    check_language: bool = True
    language: str = "en"
    archive: Path | None = None
    member: Path | None = None

    @property
    def shown(self) -> Path:
        """Where a user would look for it."""
        return self.archive / self.member if self.archive and self.member else self.path

    @property
    def is_parsed(self) -> bool:
        """Of a settled source."""
        return FORMATS[self.format].is_parsed

    def settled(self) -> Source:
        """The same source with its format and encoding named."""
        name = _detect_format(self.path) if self.format == "auto" else self.format
        encoding = FORMATS[name].encoding if self.encoding == "auto" else self.encoding
        return replace(self, format=name, encoding=encoding)


def _first_lines(path: Path) -> str:
    with open_bytes(path) as file:
        # The marks are all ASCII, so this holds for wide encodings too.
        return file.read(SNIFFED_BYTES).decode("latin-1").replace("\0", "").lstrip(BYTE_ORDER_MARKS).lstrip()


def _detect_format(path: Path) -> str:
    suffix = inner_suffix(path)
    by_extension = [name for name, known in FORMATS.items() if suffix in known.extensions]
    if len(by_extension) == 1:
        return by_extension[0]
    start = _first_lines(path)
    for name in by_extension or FORMATS:
        if FORMATS[name].first_line and re.match(FORMATS[name].first_line, start):
            return name
    if suffix in CONVERSIONS:
        raise InputError(f"{path}: {suffix} is not a corpus format. {CONVERSIONS[suffix]}.")
    return by_extension[-1] if by_extension else "text"


def _may_hold_corpus(folder: Path) -> bool:
    if folder.name.startswith((".", "__MACOSX")) or is_ours(folder):
        return False
    is_link_loop = folder.parent.resolve().is_relative_to(folder.resolve())
    return not is_link_loop


def files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if _may_hold_corpus(Path(parent, name)))
        for name in sorted(names):
            if not name.startswith((".", "~$")) and name.lower() not in LITTER:
                yield Path(parent, name)


def _glob(pattern: Path) -> list[Path]:
    # The part that exists is a real folder, whatever characters its name holds.
    root = next(parent for parent in pattern.parents if parent.exists())
    names = glob.glob(str(pattern.relative_to(root)), root_dir=root, recursive=True)  # noqa: PTH207
    found = [Path(name) for name in sorted(names)]
    below_root = {each for path in found for each in (path, *path.parents[:-1])}
    ours = {each for each in below_root if is_ours(root / each)}
    return [root / path for path in found if ours.isdisjoint([path, *path.parents])]


def _matches(pattern: Path) -> list[Path]:
    # A shell makes `texts/*` into names, and a run in that folder is among them.
    if is_ours(pattern):
        return []
    files: list[Path] = []
    for path in [pattern] if pattern.exists() else _glob(pattern.absolute()):
        files += files_under(path) if path.is_dir() else [path]
    if not files:
        raise InputError(f"{pattern}: no corpus file matches this")
    return files


def find_sources(entries: Sequence[CorpusEntry]) -> list[Source]:
    """Of the entries that have a path. A file that is named twice is read once, with its first entry's settings."""
    sources: dict[tuple[int, int], Source] = {}
    for entry in entries:
        for file in _matches(entry.path) if entry.path else ():
            if not file.is_file():
                raise InputError(f"{file}: not a regular file")
            status = file.stat()
            source = Source(file, entry.format, entry.encoding, entry.layout, entry.text_column, entry.check_language)
            sources.setdefault((status.st_dev, status.st_ino), source)
    if not sources and all(entry.path for entry in entries):
        raise InputError(f"{listed_paths(entries)}: this is what a run wrote, not a corpus")
    return list(sources.values())


def printable(path: Path) -> str:
    """A file's name need not be UTF-8."""
    return os.fsencode(path).decode(errors="replace")


def listed_paths(entries: Sequence[CorpusEntry]) -> str:
    """For a message."""
    return first_few([str(entry.path) for entry in entries])
