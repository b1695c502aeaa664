"""The step that runs the sentence encoder once, on every phrase that the run will score or store."""

from pathlib import Path

from verbspace.data.lexicon import Lexicon
from verbspace.data.phrase_columns import read_phrases
from verbspace.models.baselines.sentences import store_sentences
from verbspace.scores.benchmark import read_available
from verbspace.scores.evaluate import compared_phrases


def encode_sentences(benchmarks: list[Path], phrases: Path, lexicon: Path, encoder: str, out: Path) -> None:
    wanted = read_phrases(phrases)
    for benchmark in read_available(benchmarks):
        left, right = compared_phrases(benchmark.pairs, in_word_space=True)
        wanted += left + right
    store_sentences(Lexicon.read(lexicon).lemmatised(wanted), encoder, out)
