"""Erk and Pado 2008: a word times, element by element, the weighted centroid of the other's prototypes.

    v' = d(v) * centroid(VerbOf(o))        o' = d(o) * centroid(ObjOf(v))

The centroids are weighted by count. The sentence is d(s) + v' + o', each at unit length.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from verbspace.models.base import Matrix, Model
from verbspace.models.cocomposition import key_of, prototype_rows
from verbspace.models.resources import slot_vectors
from verbspace.phrases import Phrase
from verbspace.vectors.space import unit_rows


class ErkPado(Model):
    in_word_space = True
    batch = 256

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        total = slot_vectors(self.resources.vectors, phrases, "subject")
        for slot in ("verb", "object"):
            rows: dict[Any, int] = {}
            places = [rows.setdefault(key_of(phrase, slot), len(rows)) for phrase in phrases]
            stacks, counts = self.resources.prototypes.stacks(list(rows))
            centroids = np.where(counts.any(1, keepdims=True), np.einsum("km,kmn->kn", counts, stacks), 1)
            total += unit_rows(slot_vectors(self.resources.vectors, phrases, slot) * centroids[places])
        return [total]

    def explain(self, left: Phrase, right: Phrase, top: int) -> list[dict[str, Any]]:
        keys = [key_of(phrase, slot) for phrase in (left, right) for slot in ("verb", "object")]
        return prototype_rows(self.resources.prototypes, keys, top)
