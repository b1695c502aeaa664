"""The corpus tuples that the implicit tensor learns from, as numbers, and the corruptions that it tells them from."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from verbspace.data.columns import column_rows
from verbspace.data.frequent import most_frequent
from verbspace.data.matrices import Transitive
from verbspace.io.tables import read_tables
from verbspace.models.tensors.implicit_kernel import NOUN, OBJECT, PREPOSITION, SUBJECT, VERB

MAX_VERBS = 10_000
MAX_NOUNS = 100_000
# A larger corpus is thinned to this many triples, and its adjuncts in proportion.
MAX_TRIPLES = 20_000_000
PREPOSITIONS = 50
# A corrupt word is drawn by its count to this power.
SMOOTHING = 0.75
REDRAWS = 3
TRIPLE = [SUBJECT, VERB, OBJECT]


class Vocabulary(NamedTuple):
    """The prepositions' numbers come after the verbs'. The number after the last noun is an absent subject."""

    verbs: list[str]
    nouns: list[str]


def _frequent(words: Sequence[str], counts: np.ndarray, limit: int) -> tuple[list[str], np.ndarray]:
    """Those seen more than once, and each old word's new number, or -1."""
    kept = most_frequent(counts, limit, min_count=2)
    numbers = np.full(len(words), -1, np.int32)
    numbers[kept] = np.arange(len(kept))
    return [words[word] for word in kept], numbers


def kept_share(triples: Transitive) -> float:
    return min(1.0, MAX_TRIPLES / max(1, int(triples.counts.sum())))


def _occurrences(columns: list[np.ndarray], counts: np.ndarray, share: float) -> np.ndarray:
    """Each row as often as it was counted, unless a word of it is unknown. Of those, an even `share`."""
    rows = np.stack(columns, axis=1)
    ends = np.cumsum(np.where(rows.min(axis=1) >= 0, counts, 0)) * share
    return np.repeat(rows, np.diff(ends.astype(np.int64), prepend=0), axis=0)


def triple_tuples(triples: Transitive) -> tuple[Vocabulary, np.ndarray]:
    verb_of_triple = np.repeat(np.arange(len(triples.verbs), dtype=np.int32), np.diff(triples.starts))
    as_subject = np.bincount(triples.subjects, triples.counts, len(triples.nouns))
    as_object = np.bincount(triples.objects, triples.counts, len(triples.nouns))
    verbs, verb_numbers = _frequent(triples.verbs.words, np.bincount(verb_of_triple, triples.counts), MAX_VERBS)
    nouns, noun_numbers = _frequent(triples.nouns.words, as_subject + as_object, MAX_NOUNS)
    columns = [noun_numbers[triples.subjects], verb_numbers[verb_of_triple], noun_numbers[triples.objects]]
    tuples = np.pad(_occurrences(columns, triples.counts, kept_share(triples)), ((0, 0), (0, 2)), constant_values=-1)
    return Vocabulary(verbs, nouns), tuples


def _frequent_prepositions(adjuncts: Path) -> list[str]:
    totals: Counter[str] = Counter()
    for table in read_tables(adjuncts, ["preposition", "count"]):
        for row in table.group_by("preposition").aggregate([("count", "sum")]).to_pylist():
            totals[row["preposition"]] += row["count_sum"]
    return sorted(totals, key=lambda word: (-totals[word], word))[:PREPOSITIONS]


def adjunct_tuples(adjuncts: Path, vocabulary: Vocabulary, share: float) -> np.ndarray:
    verbs, nouns = vocabulary
    slots = {
        "subject": [*nouns, ""],
        "verb": verbs,
        "object": nouns,
        "preposition": _frequent_prepositions(adjuncts),
        "noun": nouns,
    }
    tuples = [np.zeros((0, len(slots)), np.int32)]
    for table in read_tables(adjuncts):
        columns = [column_rows(table[slot], pa.array(words, pa.string())) for slot, words in slots.items()]
        tuples.append(_occurrences(columns, table["count"].to_numpy(), share))
    joined = np.concatenate(tuples)
    joined[:, PREPOSITION] += len(verbs)
    return joined


def keys(rows: np.ndarray) -> np.ndarray:
    """A 64-bit hash of each row."""
    hashes = np.zeros(len(rows), np.uint64)
    for column in rows.T:
        hashes = (hashes + column.astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> np.uint64(32)
    return hashes


class Corrupter:
    """For tuples of one kind. Each has three parts: three words, or a triple, a preposition and a noun."""

    def __init__(self, tuples: np.ndarray) -> None:
        is_adjunct = tuples[0, PREPOSITION] >= 0
        parts = [TRIPLE, [PREPOSITION], [NOUN]] if is_adjunct else [[column] for column in TRIPLE]
        self.attested = np.unique(keys(tuples))
        self.urns = [(columns, self._urn(tuples[:, columns])) for columns in parts]

    @staticmethod
    def _urn(parts: np.ndarray) -> np.ndarray:
        _, firsts, counts = np.unique(keys(parts), return_index=True, return_counts=True)
        return np.repeat(parts[firsts], np.round(counts**SMOOTHING).astype(int), axis=0)

    def _is_attested(self, tuples: np.ndarray) -> np.ndarray:
        wanted = keys(tuples)
        # In order, the search stays in the processor's cache.
        order = np.argsort(wanted)
        places = np.empty_like(order)
        places[order] = np.searchsorted(self.attested, wanted[order])
        return np.asarray(self.attested.take(places, mode="clip") == wanted)

    def corruptions(self, tuples: np.ndarray, random: np.random.Generator) -> np.ndarray:
        """A stand-in for each part of each tuple. One that would make a corpus tuple is drawn again, a few times."""
        corrupt = tuples.copy()
        for columns, urn in self.urns:
            changed = tuples.copy()
            pending = np.arange(len(tuples))
            for _ in range(1 + REDRAWS):
                changed[np.ix_(pending, columns)] = urn[random.integers(len(urn), size=len(pending))]
                pending = pending[self._is_attested(changed[pending])]
            corrupt[:, columns] = changed[:, columns]
        return corrupt
