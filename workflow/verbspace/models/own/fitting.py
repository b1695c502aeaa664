"""The vectors and tables of the `verbspace` model."""

from __future__ import annotations

import numpy as np
import scipy

from verbspace.data.matrices import VerbNounTables
from verbspace.data.pmi import positive_pmi, shares
from verbspace.data.space import WordVectors, unit_rows
from verbspace.data.words import to_array
from verbspace.io.arrays import Arrays

# The mean is that of the frequent words: the long tail would set it otherwise.
CENTRE_WORDS = 20_000
FIT_COUNT_POWER = 0.75
NOUNS_AT_ONCE = 4096


def centred(vectors: WordVectors) -> WordVectors:
    """Unit vectors less their mean, at unit length again. Zero rows stay zero."""
    is_known = vectors.matrix.any(axis=1)
    mean = vectors.unit[is_known][:CENTRE_WORDS].mean(axis=0)
    matrix = unit_rows(vectors.unit - mean)
    matrix[~is_known] = 0
    return WordVectors(vectors.index.words, matrix, vectors.backs_off)


def _inventory(counts: VerbNounTables, vector_rows: np.ndarray, size: int) -> np.ndarray:
    """The numbers of the most frequent nouns that have vectors."""
    totals = np.where(vector_rows >= 0, counts["subject"].sum(axis=0) + counts["object"].sum(axis=0), 0)
    ranked = np.argsort(-totals, kind="stable")[:size]
    return np.sort(ranked[totals[ranked] > 0])


def _onto_inventory(vectors: WordVectors, vector_rows: np.ndarray, inventory: np.ndarray) -> scipy.sparse.csr_array:
    """The 0-1 matrix that sends each noun to the nearest in the inventory, and one with no vector nowhere."""
    centres = vectors.matrix[vector_rows[inventory]]
    known = np.flatnonzero(vector_rows >= 0)
    nearest = np.full(len(vector_rows), -1)
    for start in range(0, len(known), NOUNS_AT_ONCE):
        nouns = known[start : start + NOUNS_AT_ONCE]
        nearest[nouns] = (vectors.matrix[vector_rows[nouns]] @ centres.T).argmax(axis=1)
    nearest[inventory] = np.arange(len(inventory))
    ones = np.ones(len(known), np.float32)
    return scipy.sparse.csr_array((ones, (known, nearest[known])), shape=(len(vector_rows), len(inventory)))


def noun_tables(counts: VerbNounTables, vectors: WordVectors, inventory_size: int) -> Arrays:
    """A noun outside the inventory gives its counts to the nearest one inside."""
    vector_rows = vectors.rows(counts.nouns.words)
    inventory = _inventory(counts, vector_rows, inventory_size)
    onto_inventory = _onto_inventory(vectors, vector_rows, inventory)
    verbs = np.flatnonzero(vectors.rows(counts.verbs.words) >= 0)
    tables = {}
    arrays = {}
    for role, whole in counts.tables.items():
        table = (whole[verbs].astype(np.float64) @ onto_inventory).tocsr()
        table.sort_indices()
        tables[role] = positive_pmi(table, 1, table.sum(axis=1), shares(table.sum(axis=0)))
        damped = table.power(FIT_COUNT_POWER).astype(np.float32)
        tables[f"{role}_counts"] = damped
        arrays[f"{role}_chance"] = shares(damped.sum(axis=0)).astype(np.float32)
        # The last entry is for a verb that is not in the table.
        arrays[f"{role}_totals"] = np.append(damped.sum(axis=1), 0)
    arrays["words"] = to_array(vectors.index.words)
    arrays["vectors"] = vectors.matrix
    arrays["backs_off"] = np.array(vectors.backs_off)
    return arrays | VerbNounTables(counts.verbs.at(verbs), counts.nouns.at(inventory), tables).arrays()
