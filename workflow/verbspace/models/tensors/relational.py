"""Models on a verb matrix V, the sum of s x o over the verb's corpus triples.

    relational    (s x o) * V            Grefenstette and Sadrzadeh 2011
    copy-subject  s * (V o)              Milajevs et al. 2014, as are the Frobenius forms, which
    copy-object   o * (V' s)             add, multiply or take the outer product of those two

A triple's weight is 1 if they are `distinct`, or its `count`. With three-way `pmi`, V is Van de Cruys et al.'s core
slice W' X_v W. A verb with no nouns is V itself.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

import numpy as np
import scipy

from verbspace.data.phrases import ROLES, Phrase, column
from verbspace.data.similarity import Matrix, row_dots
from verbspace.models import Model, inputs
from verbspace.models.places import places_by_key

CACHE_BYTES = 800e6


class Factors(NamedTuple):
    """V = subjects' weights objects, with a row of `subjects` or `objects` for each distinct noun."""

    subjects: np.ndarray
    weights: scipy.sparse.csr_array
    objects: np.ndarray

    def transposed(self) -> Factors:
        return Factors(self.objects, self.weights.T, self.subjects)

    def times(self, vectors: np.ndarray) -> np.ndarray:
        """V x for each row x. With thousands of dimensions, that is far cheaper than building V."""
        return np.asarray((self.weights @ (self.objects @ vectors.T)).T @ self.subjects)

    def matrix(self) -> np.ndarray:
        if len(self.subjects) <= len(self.objects):
            return np.asarray(self.subjects.T @ (self.weights @ self.objects))
        return np.asarray((self.weights.T @ self.subjects).T @ self.objects)


class Side(NamedTuple):
    """Phrases that have one verb."""

    matrix: np.ndarray
    subjects: np.ndarray
    objects: np.ndarray

    def inner(self, other: Side) -> np.ndarray:
        """(s1 * s2)' (V1 * V2) (o1 * o2), the inner product of two sentence matrices."""
        subjects = self.subjects * other.subjects
        # Count vectors are mostly zeros, and so most rows of the matrices play no part.
        rows = np.flatnonzero(subjects.any(axis=0))
        both = self.matrix[rows]
        both *= other.matrix[rows]
        return row_dots(subjects[:, rows] @ both, self.objects * other.objects)


class Relational(Model):
    class Options(Model.Options):
        form: Literal["relational", "copy-subject", "copy-object", "add", "multiply", "outer"]
        weighting: Literal["distinct", "count", "pmi"] = "count"

    options: Options
    vectors = inputs.word_vectors()
    triples = inputs.transitive_triples()
    has_bare_verbs = True
    has_exact_scores = False
    # A verb's factors are gathered once a batch.
    batch = 4096

    @property
    def has_vectors(self) -> bool:
        return self.options.form != "relational"

    @cached_property
    def verb_matrix(self) -> Callable[[str], np.ndarray]:
        matrix_bytes = 4 * self.vectors.dimensions**2
        return lru_cache(int(CACHE_BYTES / matrix_bytes))(lambda verb: self._factors(verb).matrix())

    @cached_property
    def _vector_rows(self) -> np.ndarray:
        return self.vectors.rows(self.triples.nouns.words)

    @cached_property
    def _noun_shares(self) -> list[np.ndarray]:
        """P(subject) and P(object)."""
        counts = self.triples.counts
        return [np.bincount(nouns, counts) / counts.sum() for nouns in (self.triples.subjects, self.triples.objects)]

    def _weights(self, span: slice) -> np.ndarray:
        counts = np.asarray(self.triples.counts[span])
        if self.options.weighting == "distinct":
            return np.ones_like(counts)
        if self.options.weighting == "count" or not len(counts):
            return counts
        p_subject, p_object = self._noun_shares
        by_chance = counts.sum() * p_subject[self.triples.subjects[span]] * p_object[self.triples.objects[span]]
        return np.asarray(np.maximum(0, np.log(counts / by_chance)))

    def _factors(self, verb: str) -> Factors:
        span = self.triples.of_verb(verb)
        subjects, rows = np.unique(self._vector_rows[self.triples.subjects[span]], return_inverse=True)
        objects, columns = np.unique(self._vector_rows[self.triples.objects[span]], return_inverse=True)
        weights = self._weights(span).astype(np.float32)
        table = scipy.sparse.csr_array((weights, (rows, columns)), shape=(len(subjects), len(objects)))
        return Factors(self.vectors.at(subjects, unit=True), table, self.vectors.at(objects, unit=True))

    def _nouns(self, phrases: Sequence[Phrase]) -> list[np.ndarray]:
        is_bare = np.array([not phrase.subject and not phrase.object for phrase in phrases])
        return [np.where(is_bare[:, None], 1, self.vectors.of_slot(phrases, role)) for role in ROLES]

    def embed(self, phrases: Sequence[Phrase]) -> Matrix | list[Matrix]:
        subjects, objects = self._nouns(phrases)
        copy_subject = subjects.astype(np.float64)
        copy_object = objects.astype(np.float64)
        for verb, places in places_by_key(column(phrases, "verb")).items():
            factors = self._factors(verb)
            copy_subject[places] *= factors.times(objects[places])
            copy_object[places] *= factors.transposed().times(subjects[places])
        forms: dict[str, Matrix | list[Matrix]] = {
            "copy-subject": copy_subject,
            "copy-object": copy_object,
            "add": copy_subject + copy_object,
            "multiply": copy_subject * copy_object,
            "outer": [copy_subject, copy_object],
        }
        return forms[self.options.form]

    def _side(self, phrases: Sequence[Phrase]) -> Side:
        return Side(self.verb_matrix(phrases[0].verb), *self._nouns(phrases))

    def compare(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        if self.has_vectors:
            return super().compare(left, right)
        scores = np.empty(len(left))
        for places in places_by_key(zip(column(left, "verb"), column(right, "verb"), strict=True)).values():
            firsts = self._side([left[place] for place in places])
            seconds = self._side([right[place] for place in places])
            lengths = np.sqrt(firsts.inner(firsts) * seconds.inner(seconds))
            with np.errstate(invalid="ignore", divide="ignore"):
                scores[places] = firsts.inner(seconds) / lengths
        return scores
