"""The head of a list of counts."""

import numpy as np


def most_frequent(counts: np.ndarray, size: int, min_count: int = 1) -> np.ndarray:
    """Their places, the most frequent first, and ties by place."""
    frequent = np.flatnonzero(counts >= min_count)
    return frequent[np.argsort(-counts[frequent], kind="stable")[:size]]
