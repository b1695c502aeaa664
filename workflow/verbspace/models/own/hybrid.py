"""`verbspace-hybrid`: (1 - share) * the verbspace score + share * a sentence encoder's cosine."""

from collections.abc import Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from verbspace.data.phrases import Phrase
from verbspace.data.similarity import Matrix, cosines
from verbspace.models.baselines.sentences import sentence_vectors
from verbspace.models.own.flagship import Verbspace


def mixed(own: np.ndarray, other: np.ndarray, share: float) -> np.ndarray:
    """Where the corpus lacks a verb, the other score stands alone."""
    return (1 - share) * np.where(np.isnan(own), other, own) + share * other


class Hybrid(Verbspace):
    class Options(Verbspace.Options):
        share: Annotated[float, Field(ge=0, le=1)]

    options: Options
    sentences = sentence_vectors()

    def prepare(self, phrases: Sequence[Phrase]) -> None:
        self.sentences.of(phrases)

    def compare(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        encoded = cosines(self.sentences.of(left), self.sentences.of(right))
        return mixed(super().compare(left, right), encoded, self.options.share)

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        weights = self.weights
        own_share = (1 - self.options.share) / (1 + weights.subject + weights.words + weights.tensor)
        own_parts = [part * own_share**0.5 for part in super().embed(phrases)]
        return [*own_parts, self.sentences.of(phrases) * self.options.share**0.5]
