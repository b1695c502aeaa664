"""The company that a predicate keeps with each class of object: a vector for each kind of context."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy import sparse

from verbspace.data.columns import Words, column_rows
from verbspace.data.frequent import most_frequent
from verbspace.data.space import WordVectors
from verbspace.data.usage import COMPANY_WIDTHS, by_kind
from verbspace.io.arrays import Arrays
from verbspace.io.tables import read_tables
from verbspace.usage.choices import nearest_among
from verbspace.usage.dependencies import commonest_values
from verbspace.usage.sums import places_among
from verbspace.usage.words import padded

# An object's class is the nearest of this many nouns, from the head of the inventory.
CLASSES = 1000
MAX_CELLS = 1_000_000
# These have few values, and each common one gets an axis. The other kinds are words, and have vectors.
CLOSED_KINDS = ("grammar", "prepositions")
# A rare value says more, so an axis is divided by its count to this power.
RARITY = 0.35
# Vectors are summed as whole numbers, so that the sums do not depend on how the corpus was cut.
STEPS = 127
# A cell is this far from the mean of all cells, and the rest of the way from that of its class.
CLASS_SHARE = 0.5
CLASS_PRIOR = 5


class Cells:
    """A cell is a predicate with a class of object. Only those that the corpus has are kept.

    `files` has the contexts of each kind.
    """

    def __init__(
        self, files: Mapping[str, Path], predicates: Sequence[str], nouns: WordVectors, inventory: np.ndarray
    ) -> None:
        self.files = files
        self.predicates = pa.array(predicates, pa.string())
        self.nouns = nouns
        self.class_of = nearest_among(nouns, inventory[:CLASSES])
        counts = np.zeros(len(predicates) * CLASSES, np.int32)
        for table in self.tables("grammar"):
            keys = self._keys(table)
            np.add.at(counts, keys[keys >= 0], 1)
        keys = np.sort(most_frequent(counts, MAX_CELLS))
        self._cell_of_key = places_among(keys, len(counts))
        self.rows, self.classes = np.divmod(keys, CLASSES)

    def tables(self, kind: str) -> Iterator[pa.Table]:
        return read_tables(self.files[kind])

    def _keys(self, table: pa.Table) -> np.ndarray:
        rows = column_rows(table["predicate"], self.predicates)
        nouns = Words.of(table["noun"])
        noun_rows = self.nouns.rows(nouns.distinct())[nouns.ids]
        return np.where((rows >= 0) & (noun_rows >= 0), rows * CLASSES + self.class_of[noun_rows], -1)

    def sums(self, kind: str, contexts: WordVectors) -> tuple[np.ndarray, np.ndarray]:
        """For each cell, the sum of its contexts' vectors, and their number."""
        whole_numbers = np.rint(STEPS * contexts.matrix).astype(np.int64)
        sums = np.zeros((len(self.rows), contexts.dimensions), np.int64)
        counts = np.zeros(len(self.rows), np.int64)
        for table in self.tables(kind):
            cells = self._cell_of_key[self._keys(table)]
            words = Words.of(table["context"])
            columns = contexts.rows(words.distinct())[words.ids]
            is_known = (cells >= 0) & (columns >= 0)
            distinct, rows, times = np.unique(cells[is_known], return_inverse=True, return_counts=True)
            shape = len(distinct), len(whole_numbers)
            sums[distinct] += sparse.csr_array((np.ones_like(rows), (rows, columns[is_known])), shape) @ whole_numbers
            counts[distinct] += times
        return sums.astype(np.float32) / STEPS, counts


def _company(cells: Cells, kind: str, words: WordVectors) -> np.ndarray:
    """Each cell's mean context, less what is usual, times the root of its count."""
    width = COMPANY_WIDTHS[kind]
    if kind in CLOSED_KINDS:
        values = commonest_values((table["context"] for table in cells.tables(kind)), width)
        contexts = WordVectors([*values, ""], padded(np.eye(len(values)), len(values) + 1, width))
    else:
        contexts = WordVectors(words.index.words, padded(words.matrix, len(words.index), width), words.backs_off)
    sums, counts = cells.sums(kind, contexts)
    if kind in CLOSED_KINDS:
        sums /= np.maximum(sums.sum(axis=0), 1) ** RARITY
    weights = np.sqrt(counts, dtype=np.float32)[:, None]
    usual = sums.sum(axis=0) / max(1, int(counts.sum()))
    company = sums / np.maximum(weights, 1) - usual * weights
    in_class = sparse.csr_array(
        (np.ones(len(counts), np.float32), (cells.classes, np.arange(len(counts)))), (CLASSES, len(counts))
    )
    usual_for_class = (in_class @ company) / (in_class @ weights + CLASS_PRIOR)
    return np.asarray(company - CLASS_SHARE * usual_for_class[cells.classes] * weights)


def company_arrays(cells: Cells, words: WordVectors) -> Arrays:
    """The first axes of `words` stand for a context that is a word. A cell is stored as bytes, with a scale."""
    company = np.empty((len(cells.rows), sum(COMPANY_WIDTHS.values())), np.float32)
    for kind, columns in by_kind(company).items():
        columns[:] = _company(cells, kind, words)
        # Only directions count within a kind. At one size, none of them is lost in the rounding.
        columns /= np.linalg.norm(columns) or 1
    scales = np.maximum(company.max(axis=1), -company.min(axis=1)) / STEPS
    company /= np.where(scales > 0, scales, 1)[:, None]
    return {
        "company": np.rint(company, out=company).astype(np.int8),
        "company_scales": scales,
        "company_classes": cells.classes.astype(np.int16),
        "company_starts": np.searchsorted(cells.rows, np.arange(len(cells.predicates) + 1)),
    }
