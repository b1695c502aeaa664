"""Erk and Pado 2008, on Tsubaki et al.'s prototypes: a word times the weighted centroid of the other's prototypes.

    v' = d(v) * centroid(VerbOf(o))        o' = d(o) * centroid(ObjOf(v))

The centroids are weighted by count. The sentence adds or multiplies d(s), v' and o', each at unit length.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from verbspace.data.phrases import Phrase
from verbspace.data.space import unit_rows
from verbspace.models import Model, inputs
from verbspace.models.base import Reason
from verbspace.models.baselines.elementwise import join
from verbspace.models.tsubaki.cocomposition import key_of, prototype_reasons
from verbspace.prototypes.spaces import Key

SLOTS_IN_CONTEXT = ("verb", "object")


class ErkPado(Model):
    class Options(Model.Options):
        operation: Literal["add", "multiply"] = "add"

    options: Options
    vectors = inputs.word_vectors()
    prototypes = inputs.prototypes()
    in_word_space = True
    batch = 256

    def _centroids(self, keys: Sequence[Key]) -> np.ndarray:
        """All ones for a word with no prototypes."""
        rows: dict[Key, int] = {}
        places = [rows.setdefault(key, len(rows)) for key in keys]
        stacks, counts = self.prototypes.stacks(list(rows))
        centroids = np.where(counts.any(1, keepdims=True), np.einsum("km,kmn->kn", counts, stacks), 1)
        return centroids[places]

    def embed(self, phrases: Sequence[Phrase]) -> np.ndarray:
        vectors = {"subject": self.vectors.of_slot(phrases, "subject")}
        for slot in SLOTS_IN_CONTEXT:
            centroids = self._centroids([key_of(phrase, slot) for phrase in phrases])
            vectors[slot] = unit_rows(self.vectors.of_slot(phrases, slot) * centroids)
        return join(self.options.operation, phrases, vectors)

    def explain(self, left: Phrase, right: Phrase, top: int) -> list[Reason]:
        keys = [key_of(phrase, slot) for phrase in (left, right) for slot in SLOTS_IN_CONTEXT]
        return prototype_reasons(self.prototypes, keys, top)
