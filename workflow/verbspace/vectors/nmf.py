"""Van de Cruys et al.'s latent noun factors: NMF of a word-by-context PPMI table, under KL divergence."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning

from verbspace.data.space import WordVectors
from verbspace.settings.vectors import Nmf
from verbspace.vectors import ppmi
from verbspace.vectors.stream import Stream


def factors(table: np.ndarray, dimensions: int, epochs: int, seed: int) -> np.ndarray:
    """W of table ~ W H, scaled so that each factor's contexts sum to 1."""
    model = NMF(
        min(dimensions, *table.shape),
        init="nndsvdar",
        solver="mu",
        beta_loss="kullback-leibler",
        max_iter=epochs,
        tol=0,
        random_state=seed,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return np.asarray(model.fit_transform(table) * model.components_.sum(axis=1))


def train(stream: Stream, scratch: Path, settings: Nmf) -> tuple[WordVectors, dict[str, Any]]:
    # Dense, since a fifth of it is filled and BLAS is then far ahead.
    table, _ = ppmi.train(stream, scratch, settings)
    return WordVectors(stream.words, factors(table.matrix, settings.dimensions, settings.epochs, settings.seed)), {}
