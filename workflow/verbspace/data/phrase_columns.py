"""Phrases as columns of a table, one for each field."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from verbspace.data.phrases import Phrase, column
from verbspace.io.arrow import string_array
from verbspace.io.tables import read_table

PHRASES = pa.schema([(slot, pa.string()) for slot in Phrase._fields])


def to_columns(phrases: Sequence[Phrase], suffix: str = "") -> dict[str, pa.Array]:
    return {slot + suffix: string_array(column(phrases, slot)) for slot in Phrase._fields}


def from_columns(table: pa.Table, suffix: str = "") -> list[Phrase]:
    """A table of format version 1 ends with the modifiers."""
    names = [slot + suffix for slot in Phrase._fields]
    columns = [table[name].to_pylist() for name in names if name in table.column_names]
    return list(map(Phrase, *columns, strict=True))


def read_phrases(path: Path) -> list[Phrase]:
    return from_columns(read_table(path))
