"""Sparse verb-by-noun tables."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import repeat
from pathlib import Path

import numpy as np
from scipy import sparse

from verbspace.storage import read_arrays
from verbspace.words import from_array, to_array

PARTS = ("data", "indices", "indptr")


class Index:
    """Words and their row numbers."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words

    @cached_property
    def row(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self.row

    def at(self, rows: np.ndarray) -> list[str]:
        return [self.words[row] for row in rows.tolist()]

    def rows(self, words: Sequence[str]) -> np.ndarray:
        """-1 for a word that is not here."""
        return np.fromiter(map(self.row.get, words, repeat(-1)), np.int64, len(words))


def take_rows(matrix: sparse.csr_array, rows: np.ndarray) -> sparse.csr_array:
    """Row -1 is empty."""
    indptr = np.append(matrix.indptr, matrix.indptr[-1])
    return sparse.csr_array((matrix.data, matrix.indices, indptr), shape=(matrix.shape[0] + 1, matrix.shape[1]))[rows]


class VerbNounTables:
    """Named tables, such as one for subjects and one for objects. Both vocabularies are in alphabetical order."""

    def __init__(self, verbs: Sequence[str], nouns: Sequence[str], tables: Mapping[str, sparse.csr_array]) -> None:
        self.verbs, self.nouns, self.tables = Index(verbs), Index(nouns), tables

    def __getitem__(self, role: str) -> sparse.csr_array:
        return self.tables[role]

    def of_verbs(self, role: str, verbs: Sequence[str]) -> sparse.csr_array:
        return take_rows(self.tables[role], self.verbs.rows(verbs))

    def arrays(self) -> dict[str, np.ndarray]:
        arrays = {f"{role}.{part}": getattr(table, part) for role, table in self.tables.items() for part in PARTS}
        return arrays | {"verbs": to_array(self.verbs.words), "nouns": to_array(self.nouns.words)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "VerbNounTables":
        verbs, nouns = from_array(arrays["verbs"]), from_array(arrays["nouns"])
        tables = {
            role: sparse.csr_array(tuple(arrays[f"{role}.{part}"] for part in PARTS), shape=(len(verbs), len(nouns)))
            for role in (name.removesuffix(".data") for name in arrays if name.endswith(".data"))
        }
        return cls(verbs, nouns, tables)

    @classmethod
    def read(cls, path: Path) -> "VerbNounTables":
        return cls.from_arrays(read_arrays(path)[0])


class Transitive:
    """The logical triples that have both nouns, grouped by verb."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.verbs, self.nouns = Index(from_array(arrays["verbs"])), Index(from_array(arrays["nouns"]))
        self.starts, self.subjects, self.objects, self.counts = (
            arrays[name] for name in ("starts", "subjects", "objects", "counts")
        )

    def of_verb(self, verb: str) -> slice:
        row = self.verbs.row.get(verb)
        return slice(0) if row is None else slice(*self.starts[row : row + 2])
