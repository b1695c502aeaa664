"""The steps that fit a model, and that write its vectors for the configured phrases."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from verbspace.data.phrase_columns import PHRASES, read_phrases, to_columns
from verbspace.data.similarity import Matrix, row_dots
from verbspace.io.arrays import write_arrays
from verbspace.io.arrow import number_array, truth_array
from verbspace.io.tables import write_tables
from verbspace.models.loading import build_model
from verbspace.settings.entries import ModelSpec

COMPOSED = pa.schema(
    [
        *PHRASES,
        ("part", pa.int8()),
        ("size", pa.int32()),
        ("indices", pa.list_(pa.int32())),
        ("values", pa.list_(pa.float32())),
    ]
)


def fit_model(model_inputs: list[Path], phrases: Path, model: ModelSpec, out: Path) -> None:
    unfitted = build_model(model, model_inputs, fitting=True)
    write_arrays(out, unfitted.fit(unfitted.lexicon.lemmatised(read_phrases(phrases))))


def _lists(offsets: np.ndarray, values: np.ndarray, is_null: np.ndarray | None = None) -> pa.Array:
    mask = None if is_null is None else truth_array(is_null)
    return pa.ListArray.from_arrays(number_array(offsets.astype(np.int32)), number_array(values), mask=mask)


def _part_columns(number: int, part: Matrix) -> dict[str, pa.Array]:
    """`indices` is null for a dense row, and `values` for a phrase that the model cannot compose."""
    count, size = part.shape
    if isinstance(part, np.ndarray):
        offsets = np.arange(count + 1) * size
        values = part.ravel()
        indices = pa.nulls(count, COMPOSED.field("indices").type)
    else:
        offsets = part.indptr
        values = part.data
        indices = _lists(offsets, part.indices.astype(np.int32))
    is_composed = row_dots(part, part) > 0
    return {
        "part": number_array(np.full(count, number, np.int8)),
        "size": number_array(np.full(count, size, np.int32)),
        "indices": indices,
        "values": _lists(offsets, values.astype(np.float32), is_null=~is_composed),
    }


def compose_phrases(model_inputs: list[Path], phrases: Path, model: ModelSpec, out: Path) -> None:
    composer = build_model(model, model_inputs)
    typed = read_phrases(phrases) if composer.has_vectors else []

    def tables() -> Iterator[pa.Table]:
        for places, parts in composer.batches_of_parts(composer.lemmatised(typed)):
            for number, part in enumerate(parts):
                yield pa.table(to_columns(typed[places]) | _part_columns(number, part))

    write_tables(out, COMPOSED, tables())
