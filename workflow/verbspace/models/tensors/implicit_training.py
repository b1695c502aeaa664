"""Training for the implicit tensor: which tuples it sees, and in what order."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa

from verbspace.data.columns import column_rows
from verbspace.data.matrices import Transitive
from verbspace.data.words import to_array
from verbspace.io.arrays import Arrays
from verbspace.io.tables import read_tables
from verbspace.models.tensors.implicit_kernel import learn

MAX_VERBS = 10_000
MAX_NOUNS = 100_000
MAX_TUPLES_AN_EPOCH = 20_000_000
TUPLES_A_ROUND = 500_000
PREPOSITIONS = 50
FIRST_SQUARES = 1e-2


def _frequent(words: Sequence[str], counts: np.ndarray, limit: int) -> tuple[list[str], np.ndarray]:
    """Those seen more than once, and each old word's new number, or -1."""
    size = min(limit, int((counts > 1).sum()))
    kept = np.argsort(-counts, kind="stable")[:size]
    numbers = np.full(len(words), -1, np.int32)
    numbers[kept] = np.arange(len(kept))
    return [words[word] for word in kept], numbers


def _occurrences(rows: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Each row as often as it was counted, unless a word of it is unknown."""
    return np.repeat(rows, np.where(rows.min(axis=1) >= 0, counts, 0), axis=0)


def _frequent_prepositions(adjuncts: Path) -> list[str]:
    totals: Counter[str] = Counter()
    for table in read_tables(adjuncts, ["preposition", "count"]):
        for row in table.group_by("preposition").aggregate([("count", "sum")]).to_pylist():
            totals[row["preposition"]] += row["count_sum"]
    return sorted(totals, key=lambda word: (-totals[word], word))[:PREPOSITIONS]


def _adjunct_tuples(adjuncts: Path, verbs: list[str], nouns: list[str]) -> np.ndarray:
    prepositions = _frequent_prepositions(adjuncts)
    slots = {"subject": nouns, "verb": verbs, "object": nouns, "preposition": prepositions, "noun": nouns}
    # The prepositions' matrices come after the verbs'.
    shift = np.array([0, 0, 0, len(verbs), 0], np.int32)
    tuples = [np.zeros((0, len(slots)), np.int32)]
    for table in read_tables(adjuncts):
        columns = [column_rows(table[slot], pa.array(words, pa.string())) for slot, words in slots.items()]
        tuples.append(_occurrences(np.stack(columns, axis=1), table["count"].to_numpy()) + shift)
    return np.concatenate(tuples)


def _draw(kinds: Sequence[np.ndarray], sizes: Sequence[int], random: np.random.Generator) -> np.ndarray:
    drawn = [kind[random.integers(max(1, len(kind)), size=size)] for kind, size in zip(kinds, sizes, strict=True)]
    return np.concatenate(drawn)


def train(triples: Transitive, adjuncts: Path | None, dimensions: int, epochs: int, rate: float, seed: int) -> Arrays:
    verb_of_triple = np.repeat(np.arange(len(triples.verbs)), np.diff(triples.starts))
    as_subject = np.bincount(triples.subjects, triples.counts, len(triples.nouns))
    as_object = np.bincount(triples.objects, triples.counts, len(triples.nouns))
    verbs, verb_numbers = _frequent(triples.verbs.words, np.bincount(verb_of_triple, triples.counts), MAX_VERBS)
    nouns, noun_numbers = _frequent(triples.nouns.words, as_subject + as_object, MAX_NOUNS)
    columns = [noun_numbers[triples.subjects], verb_numbers[verb_of_triple], noun_numbers[triples.objects]]
    without_adjunct = np.pad(
        _occurrences(np.stack(columns, axis=1), triples.counts), ((0, 0), (0, 2)), constant_values=-1
    )
    if not len(without_adjunct):
        zeros = np.zeros((1, dimensions, dimensions), np.float32)
        return {"verbs": to_array([]), "nouns": to_array(["_"]), "vectors": zeros[:, 0], "matrices": zeros}
    kinds = [without_adjunct]
    if adjuncts:
        kinds.append(_adjunct_tuples(adjuncts, verbs, nouns))

    random = np.random.default_rng(seed)
    vectors = random.normal(0, dimensions**-0.5, (len(nouns), dimensions)).astype(np.float32)
    matrices = random.normal(0, 1 / dimensions, (len(verbs) + PREPOSITIONS, dimensions, dimensions)).astype(np.float32)
    vector_squares = np.full(len(vectors), FIRST_SQUARES)
    matrix_squares = np.full(len(matrices), FIRST_SQUARES)
    total = sum(map(len, kinds))
    sizes = [min(len(kind) * epochs, TUPLES_A_ROUND * len(kind) // total) for kind in kinds]
    rounds = epochs * min(total, MAX_TUPLES_AN_EPOCH) // TUPLES_A_ROUND + 1
    for _ in range(rounds):
        true = _draw(kinds, sizes, random)
        # Corruptions come from other tuples of the same kind, so they follow the corpus's frequencies.
        corrupt = _draw(kinds, sizes, random)
        order = random.permutation(len(true))
        learn(true[order], corrupt[order], vectors, matrices, vector_squares, matrix_squares, rate)
    return {"verbs": to_array(verbs), "nouns": to_array(nouns), "vectors": vectors, "matrices": matrices[: len(verbs)]}
