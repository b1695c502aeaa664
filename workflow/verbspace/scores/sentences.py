"""The step that runs the sentence encoder once, on every phrase that the run will score or store."""

from pathlib import Path

import numpy as np

from verbspace.data.lexicon import Lexicon
from verbspace.data.matrices import Transitive
from verbspace.data.phrase_columns import read_phrases
from verbspace.data.phrases import Phrase
from verbspace.io.errors import InputError
from verbspace.models.baselines.sentences import store_sentences
from verbspace.scores.benchmark import read_available
from verbspace.scores.evaluate import compared_phrases

SAMPLE = 1000


def corpus_sample(triples: Transitive) -> list[Phrase]:
    """Triples at even steps through the corpus's counts, so that a frequent verb has its share of them."""
    if not len(triples.counts):
        raise InputError("The encoder needs clauses with both a subject and an object, and the corpus has none")
    ends = np.cumsum(triples.counts, dtype=np.int64)
    places = np.unique(np.searchsorted(ends, (np.arange(SAMPLE) + 0.5) * ends[-1] / SAMPLE))
    verbs = triples.verbs.at(np.searchsorted(triples.starts, places, "right") - 1)
    return list(
        map(
            Phrase,
            triples.nouns.at(triples.subjects[places]),
            verbs,
            triples.nouns.at(triples.objects[places]),
            strict=True,
        )
    )


def encode_sentences(
    benchmarks: list[Path], phrases: Path, lexicon: Path, transitive: Path, encoder: str, out: Path
) -> None:
    wanted = read_phrases(phrases)
    for benchmark in read_available(benchmarks):
        if not benchmark.of_plausibility:
            left, right = compared_phrases(benchmark.pairs, in_word_space=True)
            wanted += left + right
    store_sentences(Lexicon.read(lexicon).lemmatised(wanted), corpus_sample(Transitive.read(transitive)), encoder, out)
