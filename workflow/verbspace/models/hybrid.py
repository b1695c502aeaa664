"""`verbspace-hybrid`: (1 - share) * the verbspace score + share * a sentence encoder's cosine."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from verbspace.models.base import Matrix
from verbspace.models.encoder import Encoder
from verbspace.models.resources import Resources
from verbspace.models.selection import Selection
from verbspace.phrases import Phrase


def mixed(own: np.ndarray, encoded: np.ndarray, share: float) -> np.ndarray:
    """Where the corpus lacks a verb, the encoder stands alone."""
    return (1 - share) * np.where(np.isnan(own), encoded, own) + share * encoded


class Hybrid(Selection):
    def __init__(self, resources: Resources, share: float, **options: Any) -> None:
        super().__init__(resources, **options)
        self.share, self.encoder = share, Encoder(resources)

    def prepare(self, phrases: Sequence[Phrase]) -> None:
        self.encoder.prepare(phrases)

    def compare(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        return mixed(super().compare(left, right), self.encoder.compare(left, right), self.share)

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        own = (1 - self.share) / (1 + self.weights.subject + self.weights.words + self.weights.tensor)
        return [part * own**0.5 for part in super().embed(phrases)] + [self.encoder.embed(phrases)[0] * self.share**0.5]
