"""Grefenstette and Sadrzadeh's Kronecker model: (s x o) * (v x v) = (s * v) x (o * v).

The cosine of two outer products is the product of their factors' cosines, so no matrix is built.
"""

from collections.abc import Sequence

from verbspace.data.phrases import ROLES, Phrase
from verbspace.data.similarity import Matrix
from verbspace.models import Model, inputs
from verbspace.models.baselines.elementwise import join


class Kronecker(Model):
    vectors = inputs.word_vectors()

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        verb = self.vectors.of_slot(phrases, "verb")
        return [join("multiply", phrases, {"verb": verb, role: self.vectors.of_slot(phrases, role)}) for role in ROLES]
