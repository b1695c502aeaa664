"""Sparse verb-by-noun tables, and the stage that makes them from the merged pairs."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from verbspace.storage import read_arrays, read_tables, write_arrays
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
        row = self.row
        return np.array([row.get(word, -1) for word in words], np.int64)


def column_rows(column: pa.ChunkedArray, words: pa.Array) -> np.ndarray:
    """`Index.rows` for an Arrow column."""
    encoded = column.combine_chunks().dictionary_encode()
    return np.asarray(pc.index_in(encoded.dictionary, words).fill_null(-1).to_numpy()[encoded.indices.to_numpy()])


def sorted_words(columns: Iterable[pa.ChunkedArray]) -> pa.Array:
    words = pa.array([], pa.string())
    for column in columns:
        words = pa.chunked_array([words, *column.chunks], pa.string()).unique()
    return words.sort()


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


def pair_counts(pairs: Path, view: str) -> VerbNounTables:
    def batches() -> Iterator[pa.Table]:
        return (table.filter(pc.field("view") == view) for table in read_tables(pairs))

    verbs, nouns = (sorted_words(table[name] for table in batches()) for name in ("verb", "noun"))
    tables = {role: sparse.csr_array((len(verbs), len(nouns)), dtype=np.int64) for role in ("subject", "object")}
    for table in batches():
        for role, total in tables.items():
            if len(part := table.filter(pc.field("role") == role)):
                places = column_rows(part["verb"], verbs), column_rows(part["noun"], nouns)
                tables[role] = total + sparse.csr_array((part["count"].to_numpy(), places), shape=total.shape)
    return VerbNounTables(verbs.to_pylist(), nouns.to_pylist(), tables)


def run(pairs: Path, view: str, out: Path) -> None:
    write_arrays(out, pair_counts(pairs, view).arrays())
