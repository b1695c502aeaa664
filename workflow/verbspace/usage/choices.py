"""Which nouns each verb chooses, over an inventory of frequent nouns."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy import sparse

from verbspace.data.columns import Words, column_rows
from verbspace.data.frequent import most_frequent
from verbspace.data.matrices import CSR_PARTS, Transitive, VerbNounTables
from verbspace.data.phrases import ROLES
from verbspace.data.pmi import positive_pmi, shares
from verbspace.data.space import WordVectors
from verbspace.data.usage import predicate
from verbspace.io.arrays import Arrays
from verbspace.io.tables import read_tables
from verbspace.usage.dependencies import commonest_values
from verbspace.usage.sums import SparseSum

INVENTORY = 4000
MAX_PREPOSITIONAL_VERBS = 20_000
COUNT_POWER = 0.75
SMOOTHING = 0.75
NOUNS_AT_ONCE = 4096
TRIPLES_AT_ONCE = 1 << 20


def _obliques(adjuncts: Path) -> Iterator[pa.Table]:
    for table in read_tables(adjuncts, ["verb", "preposition", "noun", "count"]):
        predicates = Words.of(table["verb"]).joined(Words.of(table["preposition"]), predicate)
        yield table.append_column("predicate", predicates.arrow())


def predicate_counts(pairs: VerbNounTables, adjuncts: Path, nouns: WordVectors) -> VerbNounTables:
    """Predicates by words. A verb with a preposition is a predicate of its own, whose objects are the obliques."""
    verbs = pairs.verbs.at(np.flatnonzero(nouns.rows(pairs.verbs.words) >= 0))
    prepositional = commonest_values((table["predicate"] for table in _obliques(adjuncts)), MAX_PREPOSITIONAL_VERBS)
    predicates = pa.array(sorted({*verbs, *prepositional}), pa.string())
    sums = {role: SparseSum(len(predicates), len(nouns.index)) for role in ROLES}
    verb_rows = column_rows(pa.chunked_array([pairs.verbs.words], pa.string()), predicates)
    noun_columns = nouns.rows(pairs.nouns.words)
    for role in ROLES:
        cells = pairs[role].tocoo()
        sums[role].add(verb_rows[cells.row], noun_columns[cells.col], cells.data)
    for table in _obliques(adjuncts):
        obliques = Words.of(table["noun"])
        columns = nouns.rows(obliques.distinct())[obliques.ids]
        sums["object"].add(column_rows(table["predicate"], predicates), columns, table["count"].to_numpy())
    return VerbNounTables(predicates.to_pylist(), nouns.index.words, {role: sums[role].total() for role in ROLES})


def _row_ppmi(table: sparse.csr_array, smoothing: float = 1) -> sparse.csr_array:
    return positive_pmi(table, 1, table.sum(axis=1), shares(table.sum(axis=0), smoothing))


def together_arrays(triples: Transitive, nouns: WordVectors) -> Arrays:
    """Subjects by objects, whatever the verb. A subject's partners are its objects, and the other way round."""
    rows = nouns.rows(triples.nouns.words)
    sums = SparseSum(len(nouns.index), len(nouns.index))
    for start in range(0, len(triples.counts), TRIPLES_AT_ONCE):
        run = slice(start, start + TRIPLES_AT_ONCE)
        sums.add(rows[triples.subjects[run]], rows[triples.objects[run]], triples.counts[run])
    table = sums.total()
    tables = {
        "together": table,
        "subject_partners": _row_ppmi(table, SMOOTHING),
        "object_partners": _row_ppmi(table.T.tocsr(), SMOOTHING),
    }
    arrays = {f"{name}.{part}": getattr(each, part) for name, each in tables.items() for part in CSR_PARTS}
    return arrays | {"together_subjects": table.sum(axis=1), "together_objects": table.sum(axis=0)}


def choose_inventory(pairs: VerbNounTables, nouns: WordVectors) -> np.ndarray:
    """The rows of the commonest subjects and objects that have vectors, the most frequent first."""
    rows = nouns.rows(pairs.nouns.words)
    totals = np.where(rows >= 0, pairs["subject"].sum(axis=0) + pairs["object"].sum(axis=0), 0)
    return rows[most_frequent(totals, INVENTORY)]


def nearest_among(nouns: WordVectors, inventory: np.ndarray) -> np.ndarray:
    """For each word, the place in the inventory of the noun that is nearest to it."""
    centres = nouns.matrix[inventory].T
    blocks = np.array_split(nouns.matrix, len(nouns.matrix) // NOUNS_AT_ONCE + 1)
    nearest = np.concatenate([(block @ centres).argmax(axis=1) for block in blocks])
    nearest[inventory] = np.arange(len(inventory))
    return nearest


def choice_arrays(counts: VerbNounTables, nouns: WordVectors, inventory: np.ndarray) -> Arrays:
    """A noun outside the inventory gives its counts to the nearest one inside."""
    words = np.arange(len(nouns.index))
    onto_inventory = sparse.csr_array(
        (np.ones(len(words)), (words, nearest_among(nouns, inventory))), shape=(len(words), len(inventory))
    )
    folded = {role: (whole @ onto_inventory).tocsr().sorted_indices() for role, whole in counts.tables.items()}
    damped = folded["object"].power(COUNT_POWER).astype(np.float32)
    tables = {"object_damped": damped}
    arrays = {"object_chance": shares(damped.sum(axis=0)).astype(np.float32), "object_totals": damped.sum(axis=1)}
    for role, whole in counts.tables.items():
        tables[f"{role}_ppmi"] = _row_ppmi(folded[role])
        tables[f"{role}_seen"] = whole
        arrays[f"{role}_noun_counts"] = whole.sum(axis=0)
    return arrays | VerbNounTables(counts.verbs.words, nouns.index.at(inventory), tables).arrays()
