"""Positive pointwise mutual information over a sparse table of counts."""

import numpy as np
import scipy

ROWS_AT_ONCE = 256


def shares(totals: np.ndarray, power: float = 1) -> np.ndarray:
    weights = np.asarray(totals, np.float64) ** power
    return np.asarray(weights / (weights.sum() or 1))


def positive_pmi(
    counts: scipy.sparse.csr_array, total: float, p_row: np.ndarray, p_column: np.ndarray
) -> scipy.sparse.csr_array:
    values = np.empty(counts.nnz, np.float32)
    for first in range(0, counts.shape[0], ROWS_AT_ONCE):
        starts = counts.indptr[first : first + ROWS_AT_ONCE + 1]
        cells = slice(starts[0], starts[-1])
        by_row = np.repeat(p_row[first : first + ROWS_AT_ONCE] * total, np.diff(starts))
        ratio = counts.data[cells] / (by_row * p_column[counts.indices[cells]])
        # Rounding must not turn an exact zero into a tiny weight.
        values[cells] = np.where(ratio > 1 + 1e-12, np.log(ratio), 0)
    weights = scipy.sparse.csr_array((values, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape)
    weights.eliminate_zeros()
    return weights
