"""From raw word vectors to those whose cosines the models use."""

import numpy as np

from verbspace.data.space import unit_rows
from verbspace.vectors.centre import less_their_mean

# The axes are those of the frequent words: the long tail would set them otherwise.
FREQUENT_WORDS = 20_000
MAX_DIMENSIONS = 200
# With fewer words than this for each axis, whitening would set every word at right angles to every other.
WORDS_PER_AXIS = 8


def centred(matrix: np.ndarray) -> np.ndarray:
    """Unit rows less their mean, at unit length again. The rows are in order of frequency."""
    return unit_rows(less_their_mean(unit_rows(matrix), FREQUENT_WORDS))


def whitened(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Centred, and with equal spread along each main axis, so that no few topics rule every cosine.

    It also gives the spread that each axis had.
    """
    rows = centred(matrix)
    frequent = rows[rows.any(axis=1)][:FREQUENT_WORDS].astype(np.float64)
    variances, axes = np.linalg.eigh(frequent.T @ frequent)
    size = min(MAX_DIMENSIONS, max(2, len(frequent) // WORDS_PER_AXIS))
    kept = np.flatnonzero(variances > 1e-6 * variances[-1])[::-1][:size]
    spreads = np.sqrt(variances[kept], dtype=np.float32)
    # Fix each sign by the axis's largest entry.
    signs = np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(len(axes))])
    return unit_rows(rows @ ((axes * signs)[:, kept] / spreads).astype(np.float32)), spreads


def padded(matrix: np.ndarray, height: int, width: int) -> np.ndarray:
    """Cut, or filled with zeros, to this shape."""
    cut = matrix[:height, :width]
    return np.pad(cut, [(0, height - cut.shape[0]), (0, width - cut.shape[1])])
