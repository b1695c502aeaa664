"""`verbspace-hybrid`: the parts of `verbspace`, and two more from a pretrained encoder that reads the sentence."""

from collections.abc import Sequence

import numpy as np

from verbspace.data.phrases import Phrase, is_filled
from verbspace.data.similarity import row_dots
from verbspace.models.baselines.sentences import sentence_vectors
from verbspace.models.own.clauses import Clauses
from verbspace.models.own.evidence import Evidence, agreement, corpus_evidence
from verbspace.models.own.flagship import Verbspace, Weight


class Hybrid(Verbspace):
    class Options(Verbspace.Options):
        sentence: Weight
        verb_token: Weight

    options: Options
    sentences = sentence_vectors()

    def prepare(self, phrases: Sequence[Phrase]) -> None:
        self.sentences.prepare(phrases, self.may_download)

    def _encoded(self, phrases: Sequence[Phrase]) -> dict[str, np.ndarray]:
        return {
            "sentence": self.sentences.of(phrases, self.may_download),
            "verb_token": self.sentences.of_verbs(phrases, self.may_download) * is_filled(phrases, "verb")[:, None],
        }

    def evidence(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> Evidence:
        """A verb that the corpus does not know is like no other there, and the encoder still has its say."""
        evidence = corpus_evidence(self.usage, Clauses.of_pairs(self.usage, left, right))
        for part, vectors in self._encoded([*left, *right]).items():
            evidence[part] = agreement(row_dots(*np.split(vectors, 2)))
        evidence["verb_token"] *= is_filled(left, "verb") & is_filled(right, "verb")
        are_empty = np.array([not any(first) or not any(second) for first, second in zip(left, right, strict=True)])
        return {part: np.where(are_empty, np.nan, values) for part, values in evidence.items()}

    def shortlist(self, phrase: Phrase, candidates: Sequence[Phrase]) -> list[Phrase]:
        """The encoder is too slow to read them all."""
        return self.nearest(phrase, candidates)

    def _vectors(self, phrases: Sequence[Phrase]) -> dict[str, np.ndarray]:
        of_corpus = {part: np.nan_to_num(vectors) for part, vectors in super()._vectors(phrases).items()}
        return of_corpus | self._encoded(phrases)
