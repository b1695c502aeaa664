"""Context vectors of whole corpus phrases: the targets that the learned models are fitted to.

A phrase's context is the other content words of each sentence that it occurs in. Its vector is the mean
of their unit vectors, less that mean over all phrases, at unit length.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from verbspace.columns import Words
from verbspace.corpus.shards import shard_files
from verbspace.counts.arrow_words import column_rows
from verbspace.counts.matrices import Transitive
from verbspace.storage import read_arrays, read_table, write_arrays
from verbspace.triples.arguments import matching_rows
from verbspace.triples.views import ROLES, VIEWS
from verbspace.vectors.space import WordVectors, unit_rows

CONTENT = {"noun", "name", "verb", "modifier"}


def _keys(verbs: np.ndarray, subjects: np.ndarray, objects: np.ndarray) -> np.ndarray:
    """One sortable number for a phrase. A subject of -1 is none."""
    return verbs.astype(np.int64) << 48 | (subjects.astype(np.int64) + 1) << 24 | objects


def choose_phrases(
    triples: Transitive, vectors: WordVectors, verbs: int, phrases_per_verb: int
) -> tuple[list[str], np.ndarray]:
    """The most frequent verbs, and the keys of each one's most frequent verb-object pairs and triples."""
    totals = (
        np.add.reduceat(triples.counts, triples.starts[:-1]) * (vectors.rows(triples.verbs.words) >= 0)
        if len(triples.verbs)
        else np.zeros(0)
    )
    chosen = sorted(triples.verbs.words[row] for row in np.argsort(-totals, kind="stable")[:verbs] if totals[row])
    rows, keys = vectors.rows(triples.nouns.words), [np.zeros(0, np.int64)]
    for number, verb in enumerate(chosen):
        span = triples.of_verb(verb)
        subjects, objects, counts = rows[triples.subjects[span]], rows[triples.objects[span]], triples.counts[span]
        for kept, with_subjects in (
            (objects >= 0, np.full(len(objects), -1)),
            ((objects >= 0) & (subjects >= 0), subjects),
        ):
            phrases, places = np.unique(
                _keys(np.array(number), with_subjects[kept], objects[kept]), return_inverse=True
            )
            # Vectors are in order of frequency, so among equal counts this prefers common nouns.
            keys.append(phrases[np.argsort(-np.bincount(places, counts[kept]), kind="stable")[:phrases_per_verb]])
    return chosen, np.sort(np.concatenate(keys))


def _occurrences(arguments: pa.Table, verbs: pa.Array, words: pa.Array) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """The key and sentence of each verb-object pair, then of each triple."""
    view, sides = VIEWS["logical"], []
    for role in ROLES:
        table = arguments.filter(pc.field("relation").isin(getattr(view, role)) & pc.field("link").isin(view.links))
        clause = table["sentence"].to_numpy().astype(np.int64) << 16 | table["position"].to_numpy()
        verb, noun = column_rows(table["verb"], verbs), column_rows(table["noun"], words)
        sides.append([column[(verb >= 0) & (noun >= 0)] for column in (clause, verb, noun)])
    (subject_clause, _, subject), (clause, verb, noun) = sides
    yield _keys(verb, np.array(-1), noun), clause >> 16
    left, right = matching_rows(subject_clause, clause)
    yield _keys(verb[right], subject[left], noun[right]), clause[right] >> 16


def context_vectors(
    shards: Sequence[tuple[Path, Path]], verbs: list[str], keys: np.ndarray, vectors: WordVectors
) -> Mapping[str, np.ndarray]:
    words, verb_words, verb_rows = pa.array(vectors.index.words), pa.array(verbs, pa.string()), vectors.rows(verbs)
    own_rows = np.stack([verb_rows[keys >> 48], (keys >> 24 & 0xFFFFFF) - 1, keys & 0xFFFFFF], axis=1)
    sums, sizes, counts = (
        np.zeros((len(keys), vectors.dimensions), np.float32),
        np.zeros(len(keys)),
        np.zeros(len(keys)),
    )
    for argument_file, lemma_file in shards:
        arguments, lemmas = read_table(argument_file), read_table(lemma_file)
        ids, sentence = column_rows(lemmas["word"], words), lemmas["sentence"].to_numpy()
        kept = (ids >= 0) & Words.of(lemmas["class"]).among(CONTENT)
        bags = sparse.csr_array(
            (np.ones(kept.sum(), np.float32), (sentence[kept], ids[kept])),
            shape=(sentence.max(initial=0) + 1, len(words)),
        )
        for found, sentences in _occurrences(arguments, verb_words, words):
            hits, phrases = matching_rows(found, keys)
            touched, places = np.unique(phrases, return_inverse=True)
            occurrences = sparse.csr_array(
                (np.ones(len(hits), np.float32), (places, sentences[hits])), shape=(len(touched), bags.shape[0])
            )
            contexts = occurrences @ bags
            is_own = own_rows[np.repeat(touched, np.diff(contexts.indptr))] == contexts.indices[:, None]
            contexts.data *= ~is_own.any(axis=1)
            sums[touched] += contexts @ vectors.unit
            sizes[touched] += contexts.sum(axis=1)
            counts[touched] += np.bincount(places)
    kept = sizes > 0
    means = sums[kept]
    means /= sizes[kept, None].astype(np.float32)
    means -= means.mean(axis=0, dtype=np.float64).astype(np.float32) if kept.any() else 0
    return {"rows": own_rows[kept], "counts": counts[kept], "targets": unit_rows(means).astype(np.float16)}


def run(
    plan: Path,
    folder: Path,
    transitive: Path,
    vectors: Path,
    out: Path,
    corpus_fraction: float,
    contexts: dict[str, Any],
) -> None:
    words = WordVectors.read(vectors)
    verbs, keys = choose_phrases(Transitive(read_arrays(transitive)[0]), words, **contexts)
    shards = zip(*(shard_files(plan, folder, kind, corpus_fraction) for kind in ("arguments", "lemmas")), strict=True)
    write_arrays(out, context_vectors(list(shards), verbs, keys, words))
