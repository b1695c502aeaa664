"""A pretrained sentence encoder, on the phrase written out as a sentence."""

from collections.abc import Sequence

import numpy as np

from verbspace.data.phrases import Phrase
from verbspace.models import Model
from verbspace.models.base import Reason
from verbspace.models.baselines.english import sentence
from verbspace.models.baselines.sentences import sentence_vectors


class Encoder(Model):
    sentences = sentence_vectors()
    in_word_space = True
    reads_whole_clauses = True

    def prepare(self, phrases: Sequence[Phrase]) -> None:
        self.sentences.prepare(phrases, self.may_download)

    def embed(self, phrases: Sequence[Phrase]) -> np.ndarray:
        return self.sentences.of(phrases, self.may_download)

    def explain(self, left: Phrase, right: Phrase, top: int) -> list[Reason]:
        """The sentences that the encoder was given."""
        (cosine,) = self.compare([left], [right])
        return [Reason("cosine of sentences", f"{sentence(left).text} ~ {sentence(right).text}", float(cosine))]
