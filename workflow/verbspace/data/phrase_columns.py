"""Phrases as five columns of a table."""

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
    columns = [table[slot + suffix].to_pylist() for slot in Phrase._fields]
    return list(map(Phrase, *columns))


def read_phrases(path: Path) -> list[Phrase]:
    return from_columns(read_table(path))
