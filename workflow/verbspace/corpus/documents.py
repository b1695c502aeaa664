"""The table of documents' metadata: a row for each document that has any, in the order of the corpus."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import pyarrow as pa

from verbspace.corpus.findings import Metadata
from verbspace.io.errors import InputError
from verbspace.io.tables import read_tables, table_writer

# A document's group, its file's number in that group, and its own number in that file.
type Key = tuple[int, int, int]

DOCUMENTS = pa.schema(
    {"group": pa.int64(), "file": pa.int64(), "document": pa.int64(), "metadata": pa.map_(pa.string(), pa.string())}
)
# Each holds the one before it.
TYPES = {"integer": pa.int64(), "number": pa.float64(), "text": pa.string()}
ROWS_AT_ONCE = 10_000
MAX_COLUMNS = 1000
# A float holds a whole number of this many digits exactly.
MAX_DIGITS = 15


def _type_of(value: str) -> str:
    """A number only if it would be written the same again, so that `007` stays text."""
    with suppress(ValueError):
        if len(value) <= MAX_DIGITS and str(int(value)) == value:
            return "integer"
    with suppress(ValueError):
        if "." in value and repr(float(value)) == value:
            return "number"
    return "text"


def widen(columns: dict[str, str], more: Mapping[str, str]) -> None:
    """Both have each column's type."""
    for name, kind in more.items():
        if columns.setdefault(name, kind) != kind:
            columns[name] = max(kind, columns[name], key=list(TYPES).index)
    if len(columns) > MAX_COLUMNS:
        raise InputError(
            f"The corpus has over {MAX_COLUMNS:,} columns of metadata, such as {next(reversed(columns))!r}"
        )


class DocumentWriter:
    """`columns` has the type of each name that it has met."""

    def __init__(self, write: Callable[[pa.Table], None]) -> None:
        self.columns: dict[str, str] = {}
        self._write = write
        self._rows: list[dict[str, object]] = []

    def add(self, file: int, document: int, metadata: Metadata) -> None:
        undecided = {name: _type_of(value) for name, value in metadata.items() if self.columns.get(name) != "text"}
        widen(self.columns, undecided)
        self._rows.append({"group": 0, "file": file, "document": document, "metadata": metadata})
        if len(self._rows) >= ROWS_AT_ONCE:
            self.flush()

    def flush(self) -> None:
        self._write(pa.Table.from_pylist(self._rows, DOCUMENTS))
        self._rows = []


@contextmanager
def document_writer(path: Path) -> Iterator[DocumentWriter]:
    """For the documents of one group, as group 0."""
    with table_writer(path, DOCUMENTS) as write:
        writer = DocumentWriter(write)
        yield writer
        writer.flush()


def in_groups(files: Iterable[Path]) -> Iterator[pa.Table]:
    """The rows of each group's own file, with that group's number."""
    for group, file in enumerate(files):
        for table in read_tables(file):
            yield table.set_column(0, "group", pa.repeat(group, len(table)))


class MetadataReader:
    """Reads the table once, front to back, so keys must be asked for in order."""

    def __init__(self, path: Path) -> None:
        self._rows = (row for table in read_tables(path) for row in zip(*table.to_pydict().values(), strict=True))
        self._row = next(self._rows, None)

    def of(self, key: Key) -> Metadata:
        while self._row and self._row[:3] < key:
            self._row = next(self._rows, None)
        return dict(self._row[3]) if self._row and self._row[:3] == key else {}
