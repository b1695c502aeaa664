"""Grefenstette and Sadrzadeh's Kronecker model: (s x o) * (v x v) = (s * v) x (o * v).

The cosine of two outer products is the product of their factors' cosines, so no matrix is built.
"""

from collections.abc import Sequence

from verbspace.models.base import Matrix, Model
from verbspace.models.elementwise import join
from verbspace.models.resources import slot_vectors
from verbspace.phrases import Phrase


class Kronecker(Model):
    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        vectors = self.resources.vectors
        verb = slot_vectors(vectors, phrases, "verb")
        return [
            join("multiply", phrases, {"verb": verb, role: slot_vectors(vectors, phrases, role)})
            for role in ("subject", "object")
        ]
