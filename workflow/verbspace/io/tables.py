"""Parquet artifacts."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from verbspace.io.files import STAMP, decode_notes, encode_notes, replacing

GROUP_ROWS = 1 << 19


@contextmanager
def table_writer(path: Path, schema: pa.Schema, **notes: Any) -> Iterator[Callable[[pa.Table], None]]:
    """It writes a row group for each table, so that a reader can take them one at a time."""
    stamped = schema.with_metadata({STAMP: encode_notes(notes)})
    # The least and greatest of other columns are slow to find, and no reader skips by them.
    ordered = [name for name in ("sentence", "table") if name in schema.names]
    with (
        replacing(path) as scratch,
        pq.ParquetWriter(scratch, stamped, compression="zstd", write_statistics=ordered) as writer,
    ):

        def write(table: pa.Table) -> None:
            if len(table):
                writer.write_table(table, row_group_size=len(table))

        yield write


def write_tables(path: Path, schema: pa.Schema, tables: Iterable[pa.Table], **notes: Any) -> None:
    with table_writer(path, schema, **notes) as write:
        for table in tables:
            write(table)


def write_table(path: Path, table: pa.Table, **notes: Any) -> None:
    groups = (table.slice(start, GROUP_ROWS) for start in range(0, len(table), GROUP_ROWS))
    write_tables(path, table.schema, groups, **notes)


def read_notes(path: Path) -> dict[str, Any]:
    return decode_notes(path, pq.read_schema(path).metadata[STAMP.encode()])


def open_table(path: Path) -> pq.ParquetFile:
    read_notes(path)
    return pq.ParquetFile(path)


def row_count(path: Path) -> int:
    return int(open_table(path).metadata.num_rows)


def read_table(path: Path, columns: Sequence[str] | None = None) -> pa.Table:
    return open_table(path).read(columns, use_threads=False)


def read_tables(path: Path, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
    file = open_table(path)
    for group in range(file.num_row_groups):
        yield file.read_row_group(group, columns, use_threads=False).combine_chunks()
