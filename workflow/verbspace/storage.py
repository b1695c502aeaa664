"""Parquet and npz artifacts: written whole or not at all, and stamped with a format version."""

import json
import math
import mmap
import os
import struct
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from zipfile import ZipFile, ZipInfo

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from verbspace.errors import InputError

FORMAT_VERSION = 1
STAMP = "verbspace"
ZIP_HEADER, ZIP64_FIELD, ALIGNMENT_FIELD = 30, 20, 0xD935


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` only if the block completes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def _stamp(notes: Mapping[str, Any]) -> str:
    return json.dumps({"format_version": FORMAT_VERSION, **notes}, sort_keys=True)


def check_version(path: Path, notes: dict[str, Any]) -> dict[str, Any]:
    if notes["format_version"] > FORMAT_VERSION:
        raise InputError(
            f"{path} has format version {notes['format_version']}, and this verbspace reads up to "
            f"{FORMAT_VERSION}. Upgrade verbspace."
        )
    return notes


def write_tables(path: Path, schema: pa.Schema, tables: Iterable[pa.Table], **notes: Any) -> None:
    """Write a row group for each table, so that a reader can take them one at a time."""
    stamped = schema.with_metadata({STAMP: _stamp(notes)})
    with replacing(path) as scratch, pq.ParquetWriter(scratch, stamped, compression="zstd") as writer:
        for table in tables:
            if len(table):
                writer.write_table(table, row_group_size=len(table))


def write_table(path: Path, table: pa.Table, **notes: Any) -> None:
    groups = (table.slice(start, 1 << 19) for start in range(0, len(table), 1 << 19))
    write_tables(path, table.schema, groups, **notes)


def read_notes(path: Path) -> dict[str, Any]:
    return check_version(path, json.loads(pq.read_schema(path).metadata[STAMP.encode()]))


def open_table(path: Path) -> pq.ParquetFile:
    read_notes(path)
    return pq.ParquetFile(path)


def read_table(path: Path, columns: Sequence[str] | None = None) -> pa.Table:
    return open_table(path).read(columns, use_threads=False)


def read_tables(path: Path, columns: Sequence[str] | None = None) -> Iterator[pa.Table]:
    file = open_table(path)
    for group in range(file.num_row_groups):
        yield file.read_row_group(group, columns, use_threads=False).combine_chunks()


def write_arrays(path: Path, arrays: Mapping[str, np.ndarray], **notes: Any) -> None:
    """As `np.savez`, but with each member padded to start on a 64-byte boundary, so that it can be mapped."""
    stamped = {STAMP: np.frombuffer(_stamp(notes).encode(), np.uint8), **arrays}
    with replacing(path) as scratch, scratch.open("wb") as file, ZipFile(file, "w") as archive:
        for name, array in stamped.items():
            member = ZipInfo(f"{name}.npy")
            padding = -(file.tell() + ZIP_HEADER + len(member.filename) + ZIP64_FIELD + 4) % 64
            member.extra = struct.pack("<HH", ALIGNMENT_FIELD, padding) + bytes(padding)
            with archive.open(member, "w", force_zip64=True) as stream:
                np.lib.format.write_array(stream, np.asarray(array, order="C"), version=(1, 0), allow_pickle=False)


def read_arrays(path: Path, names: Sequence[str] | None = None) -> tuple[dict[str, np.ndarray], dict[str, Any]]:
    """Return the arrays, mapped and read-only, and their notes. A query then reads just the rows that it needs."""
    with path.open("rb") as file:
        members = {member.filename.removesuffix(".npy"): member for member in ZipFile(file).infolist()}
        content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)

    def mapped(name: str) -> np.ndarray:
        # A member's header ends with the lengths of the two fields that follow it.
        start = members[name].header_offset + ZIP_HEADER
        content.seek(start + sum(struct.unpack_from("<HH", content, start - 4)) + np.lib.format.MAGIC_LEN)
        shape, _, kind = np.lib.format.read_array_header_1_0(content)
        return np.frombuffer(content, kind, math.prod(shape), content.tell()).reshape(shape)

    notes = check_version(path, json.loads(mapped(STAMP).tobytes()))
    return {name: mapped(name) for name in (members if names is None else names) if name != STAMP}, notes
