"""What the `verbspace` model knows of a pair, and how it weighs that into a score."""

from typing import NamedTuple

import numpy as np


class Weights(NamedTuple):
    """The object part has weight 1."""

    subject: float
    words: float
    tensor: float
    fit: float


class Evidence(NamedTuple):
    """For each pair. An entry is NaN where a phrase lacks what it needs; without `words` there is no score."""

    subject: np.ndarray
    object: np.ndarray
    words: np.ndarray
    tensor: np.ndarray
    fit: np.ndarray

    def score(self, weights: Weights) -> np.ndarray:
        # The parts have no negative entries. The other two cosines are moved into their range.
        terms = np.array([self.subject, self.object, (1 + self.words) / 2, (1 + self.tensor) / 2])
        term_weights = np.array([weights.subject, 1, weights.words, weights.tensor])
        shares = np.where(np.isfinite(terms), term_weights[:, None], 0)
        with np.errstate(invalid="ignore"):
            alike = (shares * np.nan_to_num(terms)).sum(axis=0) / shares.sum(axis=0)
        scores = np.clip(alike, 0, 1) ** np.exp(-weights.fit * np.nan_to_num(self.fit))
        return np.where(np.isnan(self.words), np.nan, scores)
