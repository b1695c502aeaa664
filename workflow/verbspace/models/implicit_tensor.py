"""Hashimoto and Tsuruoka 2015: implicit tensor factorisation with prepositional adjuncts.

A noun is a vector, and a verb or preposition a matrix. A triple's plausibility is s' V o, and its vector is
s * (V o). An adjunct's plausibility is (s * (V o))' P n. Training tells corpus tuples from corrupted ones.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from verbspace.counts.matrices import Index
from verbspace.models.base import Matrix, Model
from verbspace.models.resources import Resources, slot_vectors
from verbspace.phrases import Phrase, column
from verbspace.vectors.space import WordVectors
from verbspace.words import from_array


class ImplicitTensor(Model):
    def __init__(
        self,
        resources: Resources,
        dimensions: int = 50,
        epochs: int = 3,
        rate: float = 0.1,
        adjuncts: bool = True,
        seed: int = 1,
    ) -> None:
        super().__init__(resources)
        self.settings = dimensions, epochs, rate, adjuncts, seed

    def fit(self, phrases: Sequence[Phrase]) -> dict[str, np.ndarray]:
        from verbspace.models.implicit_tensor_training import train

        return train(self.resources.transitive, self.resources.files["adjuncts"], *self.settings)

    @cached_property
    def _words(self) -> tuple[Index, WordVectors]:
        fitted = self.resources.fitted
        return Index(from_array(fitted["verbs"])), WordVectors(from_array(fitted["nouns"]), fitted["vectors"])

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        verbs, nouns = self._words
        rows = verbs.rows(column(phrases, "verb"))
        subjects, objects = (slot_vectors(nouns, phrases, role, unit=False) for role in ("subject", "object"))
        subjects[[not phrase.subject for phrase in phrases]] = 1
        matrices = self.resources.fitted["matrices"]
        for start in range(0, len(rows), 32):
            some = slice(start, start + 32)
            subjects[some] *= np.matvec(matrices[rows[some]], objects[some])
        return [subjects * (rows >= 0)[:, None]]
