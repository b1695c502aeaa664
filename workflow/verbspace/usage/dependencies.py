"""Vectors from dependency contexts: PPMI of a word with (relation, direction, other word), reduced by SVD.

Verbs have a table of their own, so the verb `state` owes nothing to the noun.
"""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from verbspace.data.columns import Words, column_rows, truths
from verbspace.data.frequent import most_frequent
from verbspace.io.tables import read_tables
from verbspace.usage.contexts import CONJUNCT
from verbspace.usage.sums import SparseSum, places_among
from verbspace.vectors.ppmi_svd import reduce, weighted

MAX_RELATIONS = 120
# Only the most frequent words have such vectors, or serve as contexts.
MAX_WORDS = 50_000
CONTEXTS = 100_000
MIN_CONTEXT_COUNT = 2
SMOOTHING = 0.75
DIMENSIONS = 200
SEED = 1


def commonest_values(tables: Iterator[pa.ChunkedArray], size: int) -> list[str]:
    """The most frequent first, and ties by word. The empty word is no value."""
    counts: Counter[str] = Counter()
    for column in tables:
        words = Words.of(column).compact()
        counts.update(dict(zip(words.distinct(), np.bincount(words.ids).tolist(), strict=True)))
    del counts[""]
    return sorted(counts, key=lambda word: (-counts[word], word))[:size]


class Links:
    """A file of links, as numbers. `words` are in order of frequency."""

    def __init__(self, file: Path, words: list[str]) -> None:
        self.file = file
        self.words = pa.array(words[:MAX_WORDS], pa.string())
        columns = (table["relation"] for table in read_tables(file, ["relation"]))
        self.relations = commonest_values(columns, MAX_RELATIONS)
        self.context_count = 2 * len(self.relations) * len(self.words)

    def with_contexts(self, of_verbs: bool) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """The verbs, or the other words, each with a context. A link gives one to both its ends."""
        # Conjuncts are on a par, so both ends count as the head.
        is_directed = np.array([not relation.startswith(CONJUNCT) for relation in self.relations], bool)
        for table in read_tables(self.file):
            heads, words = (column_rows(table[end], self.words) for end in ("head", "word"))
            relations = column_rows(table["relation"], pa.array(self.relations, pa.string()))
            is_known = (heads >= 0) & (words >= 0) & (relations >= 0)
            downward = is_known & (truths(table["head_is_verb"]) == of_verbs)
            yield heads[downward], 2 * relations[downward] * len(self.words) + words[downward]
            upward = is_known & (truths(table["word_is_verb"]) == of_verbs)
            directed_relations = 2 * relations[upward] + is_directed[relations[upward]]
            yield words[upward], directed_relations * len(self.words) + heads[upward]


def dependency_vectors(links: Links, of_verbs: bool) -> np.ndarray:
    """A row for each of the links' words, which is zero if it has no context."""
    context_counts = np.zeros(links.context_count, np.int64)
    for _, contexts in links.with_contexts(of_verbs):
        np.add.at(context_counts, contexts, 1)
    kept = np.sort(most_frequent(context_counts, CONTEXTS, MIN_CONTEXT_COUNT))
    column_of = places_among(kept, links.context_count)
    counts = SparseSum(len(links.words), len(kept))
    for words, contexts in links.with_contexts(of_verbs):
        counts.add(words, column_of[contexts])
    (ppmi,) = weighted([counts.total()], SMOOTHING)
    return reduce([ppmi], DIMENSIONS, SEED) if ppmi.nnz else np.zeros((len(links.words), 1), np.float32)
