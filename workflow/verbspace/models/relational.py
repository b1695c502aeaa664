"""Models on a verb matrix V, the sum of s x o over the verb's corpus triples.

    relational    (s x o) * V            Grefenstette and Sadrzadeh 2011
    copy-subject  s * (V o)              Milajevs et al. 2014, as are the Frobenius forms, which
    copy-object   o * (V' s)             add, multiply or take the outer product of those two

With `weighting: pmi`, V is Van de Cruys et al.'s core slice W' X_v W, where X holds three-way PMI.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import groupby
from typing import Literal

import numpy as np
from scipy import sparse

from verbspace.models.base import Matrix, Model
from verbspace.models.resources import Resources, slot_vectors
from verbspace.phrases import Phrase

CACHE_BYTES = 300e6


def runs[T](keys: Sequence[T]) -> list[tuple[T, list[int]]]:
    """Each distinct key, with its places."""
    order = sorted(range(len(keys)), key=keys.__getitem__)  # type: ignore[arg-type]
    return [(key, list(places)) for key, places in groupby(order, keys.__getitem__)]


class Relational(Model):
    def __init__(
        self,
        resources: Resources,
        form: Literal["relational", "copy-subject", "copy-object", "add", "multiply", "outer"],
        weighting: Literal["count", "pmi"] = "count",
    ) -> None:
        super().__init__(resources)
        self.form, self.weighting, self.has_vectors = form, weighting, form != "relational"
        self.verb_matrix = lru_cache(int(CACHE_BYTES / 4 / resources.vectors.dimensions**2))(self._verb_matrix)

    @cached_property
    def _vector_rows(self) -> np.ndarray:
        return self.resources.vectors.rows(self.resources.transitive.nouns.words)

    @cached_property
    def _margins(self) -> list[np.ndarray]:
        triples = self.resources.transitive
        return [
            np.bincount(nouns, triples.counts) / triples.counts.sum() for nouns in (triples.subjects, triples.objects)
        ]

    def _verb_matrix(self, verb: str) -> np.ndarray:
        triples, vectors = self.resources.transitive, self.resources.vectors
        span = triples.of_verb(verb)
        subjects, objects, weights = triples.subjects[span], triples.objects[span], triples.counts[span]
        if self.weighting == "pmi" and len(weights):
            weights = np.maximum(
                0, np.log(weights / weights.sum() / (self._margins[0][subjects] * self._margins[1][objects]))
            )
        (left, rows), (right, columns) = (
            np.unique(self._vector_rows[nouns], return_inverse=True) for nouns in (subjects, objects)
        )
        table = sparse.csr_array((weights.astype(np.float32), (rows, columns)), shape=(len(left), len(right)))
        return np.asarray(vectors.at(left, unit=True).T @ (table @ vectors.at(right, unit=True)))

    def _nouns(self, phrases: Sequence[Phrase]) -> list[np.ndarray]:
        return [
            slot_vectors(self.resources.vectors, phrases, role).astype(np.float64) for role in ("subject", "object")
        ]

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        subjects, objects = self._nouns(phrases)
        by_subject, by_object = subjects.copy(), objects.copy()
        for verb, places in runs([phrase.verb for phrase in phrases]):
            by_subject[places] *= objects[places] @ self.verb_matrix(verb).T
            by_object[places] *= subjects[places] @ self.verb_matrix(verb)
        forms: dict[str, list[Matrix]] = {
            "copy-subject": [by_subject],
            "copy-object": [by_object],
            "add": [by_subject + by_object],
            "multiply": [by_subject * by_object],
            "outer": [by_subject, by_object],
        }
        return forms[self.form]

    def _inner(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        """The inner product of two sentence matrices, as (s1 * s2)' (V1 * V2) (o1 * o2)."""
        subjects, objects = (a * b for a, b in zip(self._nouns(left), self._nouns(right), strict=True))
        products = np.empty(len(left))
        for (first, second), places in runs([(a.verb, b.verb) for a, b in zip(left, right, strict=True)]):
            both = self.verb_matrix(first).astype(np.float64) * self.verb_matrix(second)
            products[places] = ((subjects[places] @ both) * objects[places]).sum(axis=1)
        return products

    def compare(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        if self.has_vectors:
            return super().compare(left, right)
        with np.errstate(invalid="ignore", divide="ignore"):
            return np.asarray(self._inner(left, right) / np.sqrt(self._inner(left, left) * self._inner(right, right)))
