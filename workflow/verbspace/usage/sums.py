"""A sparse table of counts that is added up in pieces."""

import numpy as np
from scipy import sparse

MIN_PENDING = 1 << 22


class SparseSum:
    """Pieces wait until they are worth a pass over the table, so the work does not grow as the square."""

    def __init__(self, height: int, width: int) -> None:
        self._total = sparse.csr_array((height, width), dtype=np.int32)
        self._pieces: list[np.ndarray] = []
        self._pending = 0

    def add(self, rows: np.ndarray, columns: np.ndarray, counts: np.ndarray | int = 1) -> None:
        """A row or column of -1 is passed over."""
        piece = np.array(np.broadcast_arrays(rows, columns, counts), np.int32)[:, (rows >= 0) & (columns >= 0)]
        self._pieces.append(piece)
        self._pending += piece.shape[1]
        if self._pending > max(MIN_PENDING, self._total.nnz // 4):
            self.total()

    def total(self) -> sparse.csr_array:
        if self._pieces:
            rows, columns, counts = np.concatenate(self._pieces, axis=1)
            self._pieces = []
            self._pending = 0
            self._total = self._total + sparse.csr_array((counts, (rows, columns)), shape=self._total.shape)
        return self._total


def places_among(chosen: np.ndarray, size: int) -> np.ndarray:
    """For each number below `size`, its place among the chosen, or -1. The number -1 also gets -1."""
    places = np.full(size + 1, -1, np.int32)
    places[chosen] = np.arange(len(chosen))
    return places
