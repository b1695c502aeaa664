"""Van de Cruys et al.'s latent noun factors: NMF of a word-by-context PPMI table, under KL divergence."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.decomposition import NMF
from sklearn.exceptions import ConvergenceWarning

from verbspace.data.space import WordVectors
from verbspace.settings.vectors import Nmf
from verbspace.vectors.ppmi_svd import weighted
from verbspace.vectors.stream import Stream
from verbspace.vectors.windows import window_counts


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
    counts = list(window_counts(stream, stream.frequent_contexts(settings.contexts), settings.window, scratch))
    # Dense, since a fifth of it is filled and BLAS is then far ahead.
    table = sparse.vstack(weighted(counts, smoothing=1)).toarray()
    return WordVectors(stream.words, factors(table, settings.dimensions, settings.epochs, settings.seed)), {}
