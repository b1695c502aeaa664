"""The stage that writes the composed vectors of the configured phrases."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from verbspace.models.base import Matrix, row_dots
from verbspace.models.registry import build_model
from verbspace.models.resources import Resources
from verbspace.phrases import PHRASES, from_columns, lemmatised, to_columns
from verbspace.storage import read_table, write_tables

COMPOSED = pa.schema(
    [
        *PHRASES,
        ("part", pa.int8()),
        ("size", pa.int32()),
        ("indices", pa.list_(pa.int32())),
        ("values", pa.list_(pa.float32())),
    ]
)


def _columns(part: Matrix) -> dict[str, Any]:
    """`indices` is null for a dense row, and `values` for a phrase that the model cannot compose."""
    count, size = part.shape
    is_missing = pa.array(~(row_dots(part, part) > 0))
    if isinstance(part, np.ndarray):
        offsets, values, indices = np.arange(count + 1) * size, part.ravel(), pa.nulls(count)
    else:
        offsets, values, indices = part.indptr, part.data, pa.ListArray.from_arrays(part.indptr, part.indices)
    values = pa.ListArray.from_arrays(offsets, values.astype(np.float32), mask=is_missing)
    return {"size": np.full(count, size), "indices": indices, "values": values}


def run(model: dict[str, Any], files: dict[str, str], phrases: Path, out: Path) -> None:
    resources = Resources(files)
    composer = build_model(model, resources)
    listed = from_columns(read_table(phrases)) if composer.has_vectors else []

    def tables() -> Iterator[pa.Table]:
        for start in range(0, len(listed), composer.batch):
            batch = listed[start : start + composer.batch]
            for number, part in enumerate(composer.embed(lemmatised(batch, resources.lexicon))):
                yield pa.table(to_columns(batch) | {"part": np.full(len(batch), number)} | _columns(part)).cast(
                    COMPOSED
                )

    write_tables(out, COMPOSED, tables())
