"""The step that centres a set of vectors. From a small corpus they all point one way, so every cosine is positive."""

from pathlib import Path

import numpy as np

from verbspace.data.space import WordVectors
from verbspace.io.arrays import read_arrays_and_notes


def less_their_mean(vectors: WordVectors) -> WordVectors:
    """Zero rows stay zero."""
    is_known = vectors.matrix.any(axis=1, keepdims=True)
    mean = vectors.matrix.mean(axis=0, dtype=np.float64, where=is_known).astype(np.float32)
    return WordVectors(vectors.index.words, (vectors.matrix - mean) * is_known, vectors.backs_off)


def centre_vectors(source: Path, out: Path) -> None:
    _, notes = read_arrays_and_notes(source)
    less_their_mean(WordVectors.read(source)).write(out, notes["reproducible"])
