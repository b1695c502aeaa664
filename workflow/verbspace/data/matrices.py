"""Sparse verb-by-noun tables, and the triples behind them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import scipy  # It loads `scipy.sparse` on first use, which the default model's queries never reach.

from verbspace.data.words import Index, from_array, to_array
from verbspace.io.arrays import Arrays, read_arrays

CSR_PARTS = ("data", "indices", "indptr")


def _take_rows(matrix: scipy.sparse.csr_array, rows: np.ndarray) -> scipy.sparse.csr_array:
    """Row -1 is empty."""
    height, width = matrix.shape
    indptr = np.append(matrix.indptr, matrix.indptr[-1])
    with_empty_row = scipy.sparse.csr_array((matrix.data, matrix.indices, indptr), shape=(height + 1, width))
    return with_empty_row[rows]


def unpack_rows(arrays: Mapping[str, np.ndarray], table: str, rows: np.ndarray, out: np.ndarray) -> None:
    """Fill `out` with rows of a stored table. Row -1 is zero."""
    data, indices, indptr = (arrays[f"{table}.{part}"] for part in CSR_PARTS)
    out[:] = 0
    for dense, row in zip(out, rows.tolist(), strict=True):
        if row >= 0:
            span = slice(indptr[row], indptr[row + 1])
            dense[indices[span]] = data[span]


class VerbNounTables:
    """Named tables, such as one for subjects and one for objects. Both vocabularies are in alphabetical order."""

    def __init__(
        self, verbs: Sequence[str], nouns: Sequence[str], tables: Mapping[str, scipy.sparse.csr_array]
    ) -> None:
        self.verbs = Index(verbs)
        self.nouns = Index(nouns)
        self.tables = tables

    def __getitem__(self, role: str) -> scipy.sparse.csr_array:
        return self.tables[role]

    def of_verbs(self, role: str, verbs: Sequence[str]) -> scipy.sparse.csr_array:
        return _take_rows(self.tables[role], self.verbs.rows(verbs))

    def arrays(self) -> Arrays:
        arrays = {f"{role}.{part}": getattr(table, part) for role, table in self.tables.items() for part in CSR_PARTS}
        return arrays | {"verbs": to_array(self.verbs.words), "nouns": to_array(self.nouns.words)}

    @classmethod
    def read(cls, path: Path) -> VerbNounTables:
        arrays = read_arrays(path)
        verbs = from_array(arrays["verbs"])
        nouns = from_array(arrays["nouns"])
        tables = {}
        for role in (name.removesuffix(".data") for name in arrays if name.endswith(".data")):
            parts = tuple(arrays[f"{role}.{part}"] for part in CSR_PARTS)
            tables[role] = scipy.sparse.csr_array(parts, shape=(len(verbs), len(nouns)))
        return cls(verbs, nouns, tables)


class Transitive:
    """The logical triples that have both nouns, grouped by verb."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.verbs = Index(from_array(arrays["verbs"]))
        self.nouns = Index(from_array(arrays["nouns"]))
        self.starts = arrays["starts"]
        self.subjects = arrays["subjects"]
        self.objects = arrays["objects"]
        self.counts = arrays["counts"]

    @classmethod
    def read(cls, path: Path) -> Transitive:
        return cls(read_arrays(path))

    def of_verb(self, verb: str) -> slice:
        row = self.verbs.row.get(verb)
        return slice(0) if row is None else slice(self.starts[row], self.starts[row + 1])
