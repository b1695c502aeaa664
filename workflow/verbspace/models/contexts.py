"""The step that makes context vectors of whole corpus phrases: the targets that the learned models are fitted to.

A phrase's context is the other content words of each sentence that it occurs in. Its vector is the mean
of their unit vectors, less that mean over all phrases, at unit length.
"""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from scipy import sparse

from verbspace.data.columns import Words, column_rows, matching_rows
from verbspace.data.counted import CONTENT_CLASSES
from verbspace.data.matrices import Transitive
from verbspace.data.space import WordVectors, unit_rows
from verbspace.data.views import LOGICAL, Arguments
from verbspace.io.arrays import Arrays, write_arrays
from verbspace.io.tables import read_table
from verbspace.settings.stages import ContextSettings

NOUN_BITS = 24
POSITION_BITS = 16
NO_SUBJECT = np.array(-1)
PHRASES_AT_ONCE = 65_536


class Chosen(NamedTuple):
    """The sorted `keys` of some phrases. One is common if it is within its verb's `phrases_per_verb`."""

    verbs: list[str]
    keys: np.ndarray
    is_common: np.ndarray


def _keys(verbs: np.ndarray, subjects: np.ndarray, objects: np.ndarray) -> np.ndarray:
    """One sortable number for each phrase."""
    verb_bits = verbs.astype(np.int64) << 2 * NOUN_BITS
    subject_bits = (subjects.astype(np.int64) + 1) << NOUN_BITS
    return np.asarray(verb_bits | subject_bits | objects)


def _slots(keys: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The verbs, subjects and objects that `_keys` was given."""
    noun_mask = (1 << NOUN_BITS) - 1
    return keys >> 2 * NOUN_BITS, (keys >> NOUN_BITS & noun_mask) - 1, keys & noun_mask


def _most_frequent(keys: np.ndarray, counts: np.ndarray, size: int) -> np.ndarray:
    """Vectors are in order of frequency, so among equal counts this prefers common nouns."""
    distinct, places = np.unique(keys, return_inverse=True)
    return np.asarray(distinct[np.argsort(-np.bincount(places, counts), kind="stable")[:size]])


def _frequent_verbs(triples: Transitive, vectors: WordVectors, size: int) -> list[str]:
    if not len(triples.verbs):
        return []
    has_vector = vectors.rows(triples.verbs.words) >= 0
    totals = np.where(has_vector, np.add.reduceat(triples.counts, triples.starts[:-1]), 0)
    rows = np.argsort(-totals, kind="stable")[:size]
    return sorted(triples.verbs.at(rows[totals[rows] > 0]))


def choose_phrases(triples: Transitive, vectors: WordVectors, settings: ContextSettings) -> Chosen:
    """The most frequent verbs, and each one's most frequent verb-object pairs and triples."""
    verbs = _frequent_verbs(triples, vectors, settings.verbs)
    vector_rows = vectors.rows(triples.nouns.words)
    common = [np.zeros(0, np.int64)]
    rarer = []
    most_triples = max(settings.phrases_per_verb, settings.triples_per_verb)
    for number, verb in enumerate(verbs):
        span = triples.of_verb(verb)
        subjects = vector_rows[triples.subjects[span]]
        objects = vector_rows[triples.objects[span]]
        counts = triples.counts[span]
        has_object = objects >= 0
        has_both = has_object & (subjects >= 0)
        pair_keys = _keys(np.array(number), NO_SUBJECT, objects[has_object])
        triple_keys = _keys(np.array(number), subjects[has_both], objects[has_both])
        common.append(_most_frequent(pair_keys, counts[has_object], settings.phrases_per_verb))
        ranked = _most_frequent(triple_keys, counts[has_both], most_triples)
        common.append(ranked[: settings.phrases_per_verb])
        rarer.append(ranked[settings.phrases_per_verb :])
    keys = np.sort(np.concatenate(common + rarer))
    return Chosen(verbs, keys, np.isin(keys, np.concatenate(common)))


class _RoleArguments(NamedTuple):
    """A clause's number is its sentence's, then its verb's position."""

    clause: np.ndarray
    verb: np.ndarray
    noun: np.ndarray


def _in_role(arguments: pa.Table, role: str, verbs: pa.Array, words: pa.Array) -> _RoleArguments:
    table = arguments.filter(LOGICAL.in_role(role, Arguments.of(arguments)))
    clause = table["sentence"].to_numpy().astype(np.int64) << POSITION_BITS | table["position"].to_numpy()
    verb = column_rows(table["verb"], verbs)
    noun = column_rows(table["noun"], words)
    is_known = (verb >= 0) & (noun >= 0)
    return _RoleArguments(clause[is_known], verb[is_known], noun[is_known])


def _occurrences(arguments: pa.Table, verbs: pa.Array, words: pa.Array) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The key and sentence of each verb-object pair, then of each triple."""
    subjects = _in_role(arguments, "subject", verbs, words)
    objects = _in_role(arguments, "object", verbs, words)
    sentences = objects.clause >> POSITION_BITS
    yield _keys(objects.verb, NO_SUBJECT, objects.noun), sentences
    left, right = matching_rows(subjects.clause, objects.clause)
    yield _keys(objects.verb[right], subjects.noun[left], objects.noun[right]), sentences[right]


def _bags_of_words(lemmas: pa.Table, words: pa.Array) -> sparse.csr_array:
    """A row for each sentence, with the counts of its content words."""
    ids = column_rows(lemmas["word"], words)
    sentence = lemmas["sentence"].to_numpy()
    is_kept = (ids >= 0) & Words.of(lemmas["class"]).among(CONTENT_CLASSES)
    ones = np.ones(is_kept.sum(), np.float32)
    return sparse.csr_array((ones, (sentence[is_kept], ids[is_kept])), shape=(sentence.max(initial=0) + 1, len(words)))


def _zeros_on_disk(folder: Path, rows: int, columns: int, kind: type) -> np.ndarray:
    """In a nameless file, since millions of vectors may not fit in memory."""
    with tempfile.TemporaryFile(dir=folder) as file:
        return np.memmap(file, kind, "w+", shape=(rows + 1, columns))[:rows]


def _targets(sums: np.ndarray, sizes: np.ndarray, folder: Path) -> np.ndarray:
    """Of the phrases that have any context."""
    kept = np.flatnonzero(sizes)
    blocks = [slice(start, start + PHRASES_AT_ONCE) for start in range(0, len(kept), PHRASES_AT_ONCE)]

    def means(block: slice) -> np.ndarray:
        return np.asarray(sums[kept[block]] / sizes[kept[block], None])

    total = sum(means(block).sum(axis=0) for block in blocks)
    targets = _zeros_on_disk(folder, len(kept), sums.shape[1], np.float16)
    for block in blocks:
        targets[block] = unit_rows(means(block) - total / len(kept))
    return targets


def context_vectors(shards: Iterable[tuple[Path, Path]], chosen: Chosen, vectors: WordVectors, folder: Path) -> Arrays:
    """`shards` has the argument and lemma files of each. `folder` is for scratch files."""
    verbs, keys, is_common = chosen
    words = pa.array(vectors.index.words)
    verb_numbers, subjects, objects = _slots(keys)
    own_rows = np.stack([vectors.rows(verbs)[verb_numbers], subjects, objects], axis=1)
    sums = _zeros_on_disk(folder, len(keys), vectors.dimensions, np.float32)
    sizes = np.zeros(len(keys))
    counts = np.zeros(len(keys))
    for argument_file, lemma_file in shards:
        bags = _bags_of_words(read_table(lemma_file), words)
        for occurring, sentences in _occurrences(read_table(argument_file), pa.array(verbs, pa.string()), words):
            hits, phrases = matching_rows(occurring, keys)
            touched, places = np.unique(phrases, return_inverse=True)
            ones = np.ones(len(hits), np.float32)
            contexts = sparse.csr_array((ones, (places, sentences[hits])), shape=(len(touched), bags.shape[0])) @ bags
            phrase_of_entry = np.repeat(touched, np.diff(contexts.indptr))
            is_own_word = (own_rows[phrase_of_entry] == contexts.indices[:, None]).any(axis=1)
            contexts.data[is_own_word] = 0
            sums[touched] += contexts @ vectors.unit
            sizes[touched] += contexts.sum(axis=1)
            counts[touched] += np.bincount(places)

    has_context = sizes > 0
    return {
        "rows": own_rows[has_context],
        "counts": counts[has_context],
        "is_common": is_common[has_context],
        "targets": _targets(sums, sizes, folder),
    }


def write_contexts(
    arguments: list[Path], lemmas: list[Path], transitive: Path, vectors: Path, contexts: ContextSettings, out: Path
) -> None:
    word_vectors = WordVectors.read(vectors)
    chosen = choose_phrases(Transitive.read(transitive), word_vectors, contexts)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_arrays(out, context_vectors(zip(arguments, lemmas, strict=True), chosen, word_vectors, out.parent))
