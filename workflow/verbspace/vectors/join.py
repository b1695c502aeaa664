"""Several sets of vectors side by side, each centred and at unit length, over the first set's words."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from verbspace.vectors.space import WordVectors, unit_rows, vector_notes

# The mean is that of the frequent words: the long tail would set it otherwise.
CENTRE_WORDS = 20_000


def centred(matrix: np.ndarray) -> np.ndarray:
    """Unit vectors less their mean, at unit length again. Zero rows stay zero."""
    vectors = unit_rows(matrix)
    is_known = vectors.any(axis=1)
    return unit_rows(vectors - vectors[is_known][:CENTRE_WORDS].mean(axis=0)) * is_known[:, None]


def joined(parts: Sequence[WordVectors]) -> WordVectors:
    words = parts[0].index.words
    return WordVectors(words, unit_rows(np.hstack([centred(part.of(words)) for part in parts])), parts[0].backs_off)


def run(parts: list[Path], out: Path) -> None:
    reproducible = all(vector_notes(part)["reproducible"] for part in parts)
    joined([WordVectors.read(part) for part in parts]).write(out, reproducible=reproducible)
