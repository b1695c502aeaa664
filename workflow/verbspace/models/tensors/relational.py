"""Models on a verb matrix V, the sum of s x o over the verb's corpus triples.

    relational    (s x o) * V            Grefenstette and Sadrzadeh 2011
    copy-subject  s * (V o)              Milajevs et al. 2014, as are the Frobenius forms, which
    copy-object   o * (V' s)             add, multiply or take the outer product of those two

With `weighting: pmi`, V is Van de Cruys et al.'s core slice W' X_v W, where X holds three-way PMI.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Literal

import numpy as np
import scipy

from verbspace.data.phrases import ROLES, Phrase, column
from verbspace.data.similarity import Matrix
from verbspace.models import Model, inputs

CACHE_BYTES = 300e6


def places_by_key[Key: Hashable](keys: Iterable[Key]) -> dict[Key, list[int]]:
    places: dict[Key, list[int]] = {}
    for place, key in enumerate(keys):
        places.setdefault(key, []).append(place)
    return places


class Relational(Model):
    class Options(Model.Options):
        form: Literal["relational", "copy-subject", "copy-object", "add", "multiply", "outer"]
        weighting: Literal["count", "pmi"] = "count"

    options: Options
    vectors = inputs.word_vectors()
    triples = inputs.transitive_triples()
    has_exact_scores = False

    @property
    def has_vectors(self) -> bool:
        return self.options.form != "relational"

    @cached_property
    def verb_matrix(self) -> Callable[[str], np.ndarray]:
        matrix_bytes = 4 * self.vectors.dimensions**2
        return lru_cache(int(CACHE_BYTES / matrix_bytes))(self._make_verb_matrix)

    @cached_property
    def _vector_rows(self) -> np.ndarray:
        return self.vectors.rows(self.triples.nouns.words)

    @cached_property
    def _noun_shares(self) -> tuple[np.ndarray, np.ndarray]:
        """P(subject) and P(object)."""
        triples = self.triples
        total = triples.counts.sum()
        return np.bincount(triples.subjects, triples.counts) / total, np.bincount(
            triples.objects, triples.counts
        ) / total

    def _make_verb_matrix(self, verb: str) -> np.ndarray:
        span = self.triples.of_verb(verb)
        subjects = self.triples.subjects[span]
        objects = self.triples.objects[span]
        weights = self.triples.counts[span]
        if self.options.weighting == "pmi" and len(weights):
            p_subject, p_object = self._noun_shares
            weights = np.maximum(0, np.log(weights / weights.sum() / (p_subject[subjects] * p_object[objects])))
        left, rows = np.unique(self._vector_rows[subjects], return_inverse=True)
        right, columns = np.unique(self._vector_rows[objects], return_inverse=True)
        table = scipy.sparse.csr_array((weights.astype(np.float32), (rows, columns)), shape=(len(left), len(right)))
        return np.asarray(self.vectors.at(left, unit=True).T @ (table @ self.vectors.at(right, unit=True)))

    def _nouns(self, phrases: Sequence[Phrase]) -> list[np.ndarray]:
        return [self.vectors.of_slot(phrases, role).astype(np.float64) for role in ROLES]

    def embed(self, phrases: Sequence[Phrase]) -> Matrix | list[Matrix]:
        subjects, objects = self._nouns(phrases)
        copy_subject = subjects.copy()
        copy_object = objects.copy()
        for verb, places in places_by_key(column(phrases, "verb")).items():
            copy_subject[places] *= objects[places] @ self.verb_matrix(verb).T
            copy_object[places] *= subjects[places] @ self.verb_matrix(verb)
        forms: dict[str, Matrix | list[Matrix]] = {
            "copy-subject": copy_subject,
            "copy-object": copy_object,
            "add": copy_subject + copy_object,
            "multiply": copy_subject * copy_object,
            "outer": [copy_subject, copy_object],
        }
        return forms[self.options.form]

    def _inner(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        """The inner product of two sentence matrices, as (s1 * s2)' (V1 * V2) (o1 * o2)."""
        left_subjects, left_objects = self._nouns(left)
        right_subjects, right_objects = self._nouns(right)
        subjects = left_subjects * right_subjects
        objects = left_objects * right_objects
        verb_pairs = zip(column(left, "verb"), column(right, "verb"), strict=True)
        products = np.empty(len(left))
        for (first, second), places in places_by_key(verb_pairs).items():
            both = self.verb_matrix(first).astype(np.float64) * self.verb_matrix(second)
            products[places] = ((subjects[places] @ both) * objects[places]).sum(axis=1)
        return products

    def compare(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        if self.has_vectors:
            return super().compare(left, right)
        with np.errstate(invalid="ignore", divide="ignore"):
            return np.asarray(self._inner(left, right) / np.sqrt(self._inner(left, left) * self._inner(right, right)))
