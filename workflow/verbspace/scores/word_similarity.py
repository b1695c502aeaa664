"""The step that scores word vectors alone, on SimLex-999."""

from pathlib import Path

from verbspace.data.phrases import Phrase
from verbspace.data.space import WordVectors
from verbspace.data.words import Spelling
from verbspace.scores.benchmark import Benchmark, Pair
from verbspace.scores.results import WORD_MODEL, score_rows, write_scores
from verbspace.settings.root import System
from verbspace.settings.stages import WordSettings
from verbspace.vectors.simlex import simlex_pairs, word_cosines


def score_vectors(vectors: Path, words: WordSettings, resamples: int, out: Path) -> None:
    word_pairs = simlex_pairs()
    pairs = [
        Pair(item, first, Phrase(object=first), Phrase(object=second), [rating])
        for item, (first, second, rating) in enumerate(word_pairs)
    ]
    cosines = word_cosines(WordVectors.read(vectors), word_pairs, Spelling(words.split_classes, words.spelling))
    rows = score_rows(System(WORD_MODEL, vectors.stem), Benchmark("simlex999", "rating", pairs), cosines, resamples)
    # This copy has mean ratings only.
    write_scores(out, [row for row in rows if row.metric == "rho_averaged"])
