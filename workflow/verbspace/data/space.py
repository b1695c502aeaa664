"""A set of word vectors."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from verbspace.data.phrases import Phrase, is_present, modified
from verbspace.data.words import Index, from_array, to_array, without_mark, without_particle
from verbspace.io.arrays import read_arrays_and_notes, write_arrays

ROWS_AT_ONCE = 4096


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Zero rows stay zero."""
    lengths = np.sqrt(np.einsum("...i,...i->...", matrix, matrix))[..., None]
    return np.asarray(matrix / np.where(lengths > 0, lengths, 1))


class WordVectors:
    """With `backs_off`, for vectors trained elsewhere, `give_up` falls back on `give`."""

    def __init__(self, words: Sequence[str], matrix: np.ndarray, backs_off: bool = False) -> None:
        self.index = Index(words)
        self.matrix = matrix.astype(np.float32, copy=False)
        self.backs_off = backs_off
        self.dimensions = matrix.shape[1]

    @cached_property
    def unit(self) -> np.ndarray:
        return unit_rows(self.matrix)

    def _fallback_row(self, word: str) -> int:
        unmarked = without_mark(word)
        return self.index.row.get(unmarked, self.index.row.get(without_particle(unmarked), -1))

    def rows(self, words: Sequence[str]) -> np.ndarray:
        """-1 for a word with no vector, or with one that is all zeros."""
        rows = self.index.rows(words)
        if self.backs_off:
            for place in np.flatnonzero(rows < 0).tolist():
                rows[place] = self._fallback_row(words[place])
        # Nearly every vector is cleared by its first number, so the rest of it need not be read.
        doubtful = np.flatnonzero(self.matrix[rows, 0] == 0)
        for start in range(0, len(doubtful), ROWS_AT_ONCE):
            places = doubtful[start : start + ROWS_AT_ONCE]
            is_zero = ~self.matrix[rows[places]].any(axis=1)
            rows[places[is_zero]] = -1
        return rows

    def __contains__(self, word: str) -> bool:
        return bool(self.rows([word])[0] >= 0)

    def at(self, rows: np.ndarray, unit: bool) -> np.ndarray:
        """Zeros for row -1."""
        vectors = self.matrix[rows]
        vectors[rows < 0] = 0
        return unit_rows(vectors) if unit else vectors

    def of(self, words: Sequence[str], unit: bool = True) -> np.ndarray:
        """Zeros for a word with no vector."""
        return self.at(self.rows(words), unit)

    def nearest(self, vector: np.ndarray, size: int) -> tuple[np.ndarray, np.ndarray]:
        """The rows with the highest dot products, and those products."""
        products = self.matrix @ vector
        lowest = np.sort(products)[-size:].min(initial=np.inf)
        rows = np.flatnonzero(products >= lowest)
        rows = rows[np.argsort(-products[rows], kind="stable")[:size]]
        return rows, products[rows]

    def of_modified(self, words: Sequence[tuple[str, str]], unit: bool = True, unknown: float = np.nan) -> np.ndarray:
        """For each (word, adjective): the direction of their sum, at the word's own length."""
        heads = [head for head, _ in words]
        rows = self.rows(heads)
        vectors = self.at(rows, unit)
        places = [place for place, (_, adjective) in enumerate(words) if adjective]
        if places:
            summed = unit_rows(vectors[places]) + self.of([words[place][1] for place in places])
            vectors[places] = np.linalg.norm(vectors[places], axis=1, keepdims=True) * unit_rows(summed)
        vectors[(rows < 0) & is_present(heads)] = unknown
        return vectors

    def of_slot(self, phrases: Sequence[Phrase], slot: str, unit: bool = True) -> np.ndarray:
        """A row for each phrase: zeros where the slot is empty, and NaN where its word has no vector."""
        return self.of_modified(modified(phrases, slot), unit)

    def write(self, path: Path, reproducible: bool = True, **notes: Any) -> None:
        if not np.isfinite(self.matrix).all():
            raise FloatingPointError("the word vectors are not finite")
        arrays = {"words": to_array(self.index.words), "vectors": self.matrix}
        write_arrays(path, arrays, backs_off=self.backs_off, reproducible=reproducible, **notes)

    @classmethod
    def read(cls, path: Path) -> WordVectors:
        arrays, notes = read_arrays_and_notes(path)
        return cls(from_array(arrays["words"]), arrays["vectors"], notes["backs_off"])
