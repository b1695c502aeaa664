"""A set of word vectors."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from verbspace.counts.matrices import Index
from verbspace.storage import read_arrays, write_arrays
from verbspace.words import from_array, shown, to_array


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Zero rows stay zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", matrix, matrix))[..., None]
    return np.asarray(matrix / np.where(lengths > 0, lengths, 1))


def vector_notes(path: Path) -> dict[str, Any]:
    return read_arrays(path, [])[1]


class WordVectors:
    """With `backs_off`, for vectors trained elsewhere, `give_up` falls back on `give`."""

    def __init__(self, words: Sequence[str], matrix: np.ndarray, backs_off: bool = False) -> None:
        self.index, self.matrix, self.backs_off = (Index(words), matrix.astype(np.float32, copy=False), backs_off)
        self.dimensions = matrix.shape[1]

    @cached_property
    def _is_zero(self) -> np.ndarray:
        return ~self.matrix.any(axis=1)

    @cached_property
    def unit(self) -> np.ndarray:
        return unit_rows(self.matrix)

    def rows(self, words: Sequence[str]) -> np.ndarray:
        """-1 for a word with no vector."""
        rows = self.index.rows(words)
        if self.backs_off:
            for place in np.flatnonzero(rows < 0).tolist():
                word = shown(words[place])
                rows[place] = self.index.row.get(word, self.index.row.get(word.partition("_")[0], -1))
        is_zero = ~self.matrix[rows].any(axis=1) if len(rows) < 100 else self._is_zero[rows]
        return np.where(is_zero, -1, rows)

    def at(self, rows: np.ndarray, unit: bool) -> np.ndarray:
        """Zeros for row -1."""
        vectors = self.matrix[rows]
        vectors[rows < 0] = 0
        return unit_rows(vectors) if unit else vectors

    def of(self, words: Sequence[str], unit: bool = True) -> np.ndarray:
        return self.at(self.rows(words), unit)

    def write(self, path: Path, **notes: Any) -> None:
        if not np.isfinite(self.matrix).all():
            raise FloatingPointError("the word vectors are not finite")
        arrays = {"words": to_array(self.index.words), "vectors": self.matrix}
        write_arrays(path, arrays, backs_off=self.backs_off, **{"reproducible": True} | notes)

    @classmethod
    def read(cls, path: Path) -> "WordVectors":
        arrays, notes = read_arrays(path)
        return cls(from_array(arrays["words"]), arrays["vectors"], notes["backs_off"])
