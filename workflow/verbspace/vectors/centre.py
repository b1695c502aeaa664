"""The step that centres a set of vectors. From a small corpus they all point one way, so every cosine is positive."""

from pathlib import Path

import numpy as np

from verbspace.data.space import WordVectors
from verbspace.io.arrays import read_arrays_and_notes


def less_their_mean(matrix: np.ndarray, first_rows: int | None = None) -> np.ndarray:
    """The mean is that of all the rows, or of the first few. Zero rows have no part in it, and stay zero."""
    is_known = matrix.any(axis=1)
    counted = matrix[is_known][:first_rows]
    mean = (counted.sum(axis=0, dtype=np.float64) / max(1, len(counted))).astype(np.float32)
    return np.asarray((matrix - mean) * is_known[:, None])


def centre_vectors(source: Path, out: Path) -> None:
    _, notes = read_arrays_and_notes(source)
    vectors = WordVectors.read(source)
    centred = WordVectors(vectors.index.words, less_their_mean(vectors.matrix), vectors.backs_off)
    centred.write(out, notes["reproducible"])
