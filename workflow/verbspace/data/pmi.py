"""Positive pointwise mutual information over a sparse table of counts."""

import numpy as np
import scipy


def shares(totals: np.ndarray, power: float = 1) -> np.ndarray:
    weights = np.asarray(totals, np.float64) ** power
    return np.asarray(weights / (weights.sum() or 1))


def positive_pmi(
    counts: scipy.sparse.csr_array, total: float, p_row: np.ndarray, p_column: np.ndarray
) -> scipy.sparse.csr_array:
    expected = np.repeat(p_row * total, np.diff(counts.indptr)) * p_column[counts.indices]
    ratio = counts.data / expected
    # Rounding must not turn an exact zero into a tiny weight.
    values = np.where(ratio > 1 + 1e-12, np.log(ratio), 0).astype(np.float32)
    weights = scipy.sparse.csr_array((values, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape)
    weights.eliminate_zeros()
    return weights
