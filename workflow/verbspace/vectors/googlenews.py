"""The step that loads nltk_data's sample of Mikolov et al.'s GoogleNews vectors: 44,000 words, at unit length."""

import re
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from verbspace.corpus import nltk_data
from verbspace.data.space import WordVectors
from verbspace.data.words import Spelling
from verbspace.settings.stages import WordSettings
from verbspace.settings.vectors import GoogleNews
from verbspace.vectors.load import corpus_words, read_vectors

# The set has few British spellings. Each ending needs a long enough stem: `four` is not `for`.
AMERICAN_ENDINGS = {
    r"(?<=\w{3})our$": "or",
    r"(?<=\w{3})ise$": "ize",
    r"(?<=\w{3})isation$": "ization",
    r"(?<=\w{2})yse$": "yze",
    r"(?<=\w{3})ence$": "ense",
    r"(?<=\w{3})mme$": "m",
    r"(?<=\w{2}[bt])re$": "er",
}


def with_british_spellings(vectors: WordVectors, words: Iterable[str]) -> WordVectors:
    """Each of the words that has no vector takes that of its American spelling."""
    rows = {}
    for word in sorted(set(words) - vectors.index.row.keys()):
        for ending, american_ending in AMERICAN_ENDINGS.items():
            american = re.sub(ending, american_ending, word)
            if american in vectors.index.row:
                rows[word] = vectors.index.row[american]
    matrix = np.concatenate([vectors.matrix, vectors.matrix[list(rows.values())]])
    return WordVectors([*vectors.index.words, *rows], matrix, vectors.backs_off)


def load_googlenews(word_counts: Path, vectors: GoogleNews, words: WordSettings, out: Path) -> None:
    in_corpus = corpus_words(word_counts)
    spelling = Spelling(words.split_classes, words.spelling)
    read, _ = read_vectors(nltk_data.googlenews_sample(), "text", "utf-8", vectors.max_words, in_corpus, spelling)
    with_british_spellings(read, in_corpus).write(out)
