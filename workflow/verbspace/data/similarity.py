"""Cosines and rank correlation."""

import numpy as np
import scipy

type Matrix = np.ndarray | scipy.sparse.csr_array


def row_dots(left: Matrix, right: Matrix) -> np.ndarray:
    if isinstance(left, np.ndarray):
        return np.asarray(np.einsum("ij,ij->i", left, right, dtype=np.float64))
    return np.asarray(left.astype(np.float64).multiply(right).sum(axis=1))


def cosines(left: Matrix, right: Matrix) -> np.ndarray:
    """Row by row; NaN where either row is zero or holds NaN."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return np.asarray(row_dots(left, right) / np.sqrt(row_dots(left, left) * row_dots(right, right)))


def filled(scores: np.ndarray) -> np.ndarray:
    """An unscored pair gets the median of the others. Scores that differ by float32 rounding alone tie."""
    is_scored = np.isfinite(scores)
    median = np.median(scores[is_scored]) if is_scored.any() else 0
    return np.round(np.where(is_scored, scores, median), 7)


def as_ranks(scores: np.ndarray) -> np.ndarray:
    """In the same order, and too far apart for `filled` to tie them. NaN stays NaN."""
    _, ranks = np.unique(scores, return_inverse=True)
    return np.where(np.isnan(scores), np.nan, ranks)


def _centred_ranks(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    order = np.argsort(values, kind="stable")
    _, starts, level = np.unique(values[order], return_index=True, return_inverse=True)
    tied = np.add.reduceat(weights[:, order], starts, axis=1)
    ranks = np.cumsum(tied, axis=1) - tied / 2 - tied.sum(axis=1, keepdims=True) / 2
    return np.asarray(ranks[:, level[np.argsort(order)]])


def spearman(x: np.ndarray, y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Spearman's rho with average ranks for ties. Each row of `weights` says how often each observation occurs."""
    x_ranks = _centred_ranks(x, weights)
    y_ranks = _centred_ranks(y, weights)
    covariance = (weights * x_ranks * y_ranks).sum(1)
    x_variance = (weights * x_ranks * x_ranks).sum(1)
    y_variance = (weights * y_ranks * y_ranks).sum(1)
    with np.errstate(invalid="ignore"):
        return np.asarray(covariance / np.sqrt(x_variance * y_variance))
