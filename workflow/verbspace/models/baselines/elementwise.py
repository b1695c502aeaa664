"""Mitchell and Lapata's models: a d(s) + b d(v) + c d(o), d(s)^a * d(v)^b * d(o)^c, and the verb alone."""

from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np

from verbspace.data.phrases import SLOTS, Phrase, is_filled
from verbspace.models import Model, inputs


def join(operation: str, phrases: Sequence[Phrase], vectors: Mapping[str, np.ndarray]) -> np.ndarray:
    """Add or multiply the slots' vectors. An absent word is left out."""
    if operation == "add":
        return np.asarray(np.sum(list(vectors.values()), axis=0))
    filled = {slot: is_filled(phrases, slot)[:, None] for slot in vectors}
    factors = [np.where(filled[slot], vectors[slot], 1) for slot in vectors]
    has_a_word = np.any(list(filled.values()), axis=0)
    return np.where(has_a_word, np.prod(factors, axis=0, dtype=np.float64), 0)


class Elementwise(Model):
    class Options(Model.Options):
        operation: Literal["verb", "add", "multiply"]
        unit_vectors: bool = True
        subject_weight: float = 1
        object_weight: float = 1

    options: Options
    vectors = inputs.word_vectors()
    in_word_space = True

    def _weighted(self, nouns: np.ndarray, weight: float) -> np.ndarray:
        if self.options.operation == "add":
            return weight * nouns
        # A coordinate keeps its sign under a power, since dense vectors have negative ones.
        return np.asarray(np.sign(nouns) * np.abs(nouns) ** weight)

    def embed(self, phrases: Sequence[Phrase]) -> np.ndarray:
        options = self.options
        vectors = {slot: self.vectors.of_slot(phrases, slot, options.unit_vectors) for slot in SLOTS}
        has_verb = is_filled(phrases, "verb")[:, None]
        if options.operation == "verb":
            return np.where(has_verb, vectors["verb"], vectors["subject"] + vectors["object"])
        for role, weight in (("subject", options.subject_weight), ("object", options.object_weight)):
            vectors[role] = np.where(has_verb, self._weighted(vectors[role], weight), vectors[role])
        return join(options.operation, phrases, vectors)
