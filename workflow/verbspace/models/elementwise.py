"""Mitchell and Lapata's models: a d(s) + b d(v) + c d(o), d(s)^a * d(v)^b * d(o)^c, and the verb alone."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from verbspace.models.base import Matrix, Model
from verbspace.models.resources import Resources, is_filled, slot_vectors
from verbspace.phrases import Phrase

SLOTS = ("subject", "verb", "object")


def join(operation: str, phrases: Sequence[Phrase], vectors: dict[str, np.ndarray]) -> np.ndarray:
    """Add or multiply the slots' vectors. An absent word is left out."""
    if operation == "add":
        return np.asarray(np.sum(list(vectors.values()), axis=0))
    filled = {slot: is_filled(phrases, slot)[:, None] for slot in vectors}
    product = np.prod([np.where(filled[slot], vectors[slot], 1) for slot in vectors], axis=0, dtype=np.float64)
    return np.asarray(product * np.any(list(filled.values()), axis=0))


class Elementwise(Model):
    in_word_space = True

    def __init__(
        self,
        resources: Resources,
        operation: Literal["verb", "add", "multiply"],
        unit_vectors: bool = True,
        subject_weight: float = 1,
        object_weight: float = 1,
    ) -> None:
        super().__init__(resources)
        self.operation, self.unit = operation, unit_vectors
        self.weights = {"subject": subject_weight, "object": object_weight}

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        vectors = {slot: slot_vectors(self.resources.vectors, phrases, slot, self.unit) for slot in SLOTS}
        has_verb = is_filled(phrases, "verb")[:, None]
        if self.operation == "verb":
            return [np.where(has_verb, vectors["verb"], vectors["subject"] + vectors["object"])]
        for slot, weight in self.weights.items():
            # A coordinate keeps its sign under a power, since dense vectors have negative ones.
            noun = vectors[slot]
            weighted = weight * noun if self.operation == "add" else np.sign(noun) * np.abs(noun) ** weight
            vectors[slot] = np.where(has_verb, weighted, noun)
        return [join(self.operation, phrases, vectors)]
