"""Another system's scores as a model: `models: {name: {scores: FILE}}`."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from verbspace.data.phrases import Phrase
from verbspace.data.words import from_array, to_array
from verbspace.io.arrays import Arrays
from verbspace.io.errors import InputError
from verbspace.models import Model, inputs
from verbspace.models.base import Reason
from verbspace.scores.pair_files import PhrasePair, read_scored_pairs
from verbspace.scores.readers import tidy_word
from verbspace.triples.reading import PhraseReader


def look_up(scores: Mapping[PhrasePair, float], left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
    """A pair that is there only the other way round has that score, and one that is not there NaN."""
    pairs = zip(left, right, strict=True)
    return np.array([scores.get((first, second), scores.get((second, first), np.nan)) for first, second in pairs])


def _to_array(phrases: Sequence[Phrase]) -> np.ndarray:
    return to_array(["\t".join(phrase) for phrase in phrases])


def _from_array(array: np.ndarray) -> list[Phrase]:
    return [Phrase(*line.split("\t")) for line in from_array(array)]


class OutsideScores(Model):
    """Its `fit` copies the scores into the run, which then needs the file no more."""

    class Options(Model.Options):
        file: Path
        encoding: str = "utf-8"

    options: Options
    counts = inputs.pair_counts("logical")
    needs_corpus_words = False
    reads_whole_clauses = True
    why_no_score = "its file of scores has no such pair"
    batch = 100_000

    def fit(self, phrases: Sequence[Phrase]) -> Arrays:
        reader = PhraseReader(self.lexicon, lambda: self.counts, parser=None)
        scores = read_scored_pairs(self.options.file, self.options.encoding, reader)
        return {
            "left": _to_array([left for left, _ in scores]),
            "right": _to_array([right for _, right in scores]),
            "scores": np.array(list(scores.values())),
        }

    @cached_property
    def _scores(self) -> dict[PhrasePair, float]:
        pairs = zip(_from_array(self.fitted["left"]), _from_array(self.fitted["right"]), strict=True)
        return dict(zip(pairs, self.fitted["scores"].tolist(), strict=True))

    @cached_property
    def _words(self) -> set[str]:
        return {word for pair in self._scores for phrase in pair for word in phrase}

    def lemmatised(self, phrases: Sequence[Phrase]) -> list[Phrase]:
        """A word that the file has stays as it is: there, "papers" and "paper" may have different scores."""
        spelled = {word: tidy_word(word) for word in {word for phrase in phrases for word in phrase}}
        kept = []
        for phrase, lemmas in zip(phrases, super().lemmatised(phrases), strict=True):
            words = [spelled[word] for word in phrase]
            kept.append(
                Phrase(*(word if word in self._words else lemma for word, lemma in zip(words, lemmas, strict=True)))
            )
        return kept

    def compare(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        return look_up(self._scores, left, right)

    def explain(self, left: Phrase, right: Phrase, top: int) -> list[Reason]:
        raise InputError(f"These scores come from {self.options.file}, which gives no reasons for them")
