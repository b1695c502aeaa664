"""A pretrained sentence encoder, on the phrase written out as a sentence."""

from collections.abc import Sequence
from functools import cached_property

from verbspace.models.base import Matrix, Model
from verbspace.models.sentences import SentenceVectors
from verbspace.phrases import Phrase


class Encoder(Model):
    in_word_space = True

    @cached_property
    def _sentences(self) -> SentenceVectors:
        return SentenceVectors(self.resources.files["encoder"])

    def prepare(self, phrases: Sequence[Phrase]) -> None:
        self._sentences.of(phrases)

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        return [self._sentences.of(phrases)]
