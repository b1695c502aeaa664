"""Each artifact's own record of the recipe and the inputs that made it. Whether it is current follows from that."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from verbspace.io.digests import content_digest
from verbspace.io.errors import InputError
from verbspace.io.files import read_record, write_record
from verbspace.locations import RECORDS_FOLDER


class Record(NamedTuple):
    """`inputs` has each one's path and digest. A file in the store has no digest, since its path says what it is."""

    sha256: str
    recipe: dict[str, Any]
    inputs: list[list[str | None]]


def files_by_name(named: Iterable[Sequence[str]]) -> list[str]:
    """From a name and its files at a time, all the files in the order that records have them."""
    return [file for _, *files in sorted(map(list, named)) for file in files]


def _is_inside(artifact: str) -> bool:
    return not Path(artifact).is_absolute() and ".." not in Path(artifact).parts


class Records:
    """Those of one run. Artifacts are named by their paths from its folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._known: dict[str, Record | None] = {}

    def _file(self, artifact: str) -> Path:
        return self.folder / RECORDS_FOLDER / f"{artifact}.json"

    def _read(self, artifact: str) -> Record | None:
        if not _is_inside(artifact):
            return None
        try:
            stored = read_record(self._file(artifact))
            return Record(*(stored[field] for field in Record._fields))
        except InputError, KeyError:
            return None

    def of(self, artifact: str) -> Record | None:
        if artifact not in self._known:
            self._known[artifact] = self._read(artifact)
        return self._known[artifact]

    def artifacts(self) -> Iterator[str]:
        records = self.folder / RECORDS_FOLDER
        return (str(file.relative_to(records).with_suffix("")) for file in sorted(records.rglob("*.json")))

    def with_digests(self, inputs: Sequence[str]) -> list[list[str | None]]:
        """An input's digest comes from its own record, so that no job reads a file just to name it."""
        records = map(self.of, inputs)
        return [[path, record.sha256 if record else None] for path, record in zip(inputs, records, strict=True)]

    def write(self, outputs: Sequence[str], recipe: dict[str, Any], inputs: Sequence[str]) -> None:
        made_from = self.with_digests(inputs)
        for artifact in outputs:
            record = Record(content_digest(self.folder / artifact), recipe, made_from)
            write_record(self._file(artifact), record._asdict())

    def adopt(self, artifact: str, sha256: str) -> None:
        """Note that a file is ours, though nothing is known of how it was made."""
        if _is_inside(artifact) and self.of(artifact) is None:
            write_record(self._file(artifact), Record(sha256, {}, [["unknown", None]])._asdict())

    def is_intact(self, artifact: str, digest: Callable[[Path], str]) -> bool:
        """Whether the file is the one that its record describes."""
        record = self.of(artifact)
        path = self.folder / artifact
        return record is not None and path.exists() and content_digest(path, digest) == record.sha256

    def is_current(self, artifact: str, recipe: str, inputs: Sequence[str], digest: Callable[[Path], str]) -> bool:
        record = self.of(artifact)
        if record is None or record.inputs != self.with_digests(inputs):
            return False
        # As text, since the order of the models and benchmarks counts.
        return json.dumps(record.recipe) == recipe and self.is_intact(artifact, digest)

    def forget(self, artifact: str) -> None:
        self._file(artifact).unlink()
        self._known[artifact] = None
