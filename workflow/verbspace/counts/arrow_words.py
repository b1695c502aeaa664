"""Vocabularies for Arrow columns that are too long to turn into Python strings."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


def column_rows(column: pa.ChunkedArray, words: pa.Array) -> np.ndarray:
    """Each entry's place among `words`, or -1."""
    encoded = column.combine_chunks().dictionary_encode()
    return np.asarray(pc.index_in(encoded.dictionary, words).fill_null(-1).to_numpy()[encoded.indices.to_numpy()])


def sorted_words(columns: Iterable[pa.ChunkedArray]) -> pa.Array:
    words = pa.array([], pa.string())
    for column in columns:
        words = pa.chunked_array([words, *column.chunks], pa.string()).unique()
    return words.sort()
