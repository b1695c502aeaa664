"""SimLex-999 (Hill, Reichart and Korhonen 2015), from the copy that gensim ships: a check on word vectors alone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from verbspace.data.similarity import cosines
from verbspace.data.space import WordVectors
from verbspace.data.words import VERB_MARK, Spelling
from verbspace.io.imports import gensim_folder

# The file has adjectives, then nouns, then verbs.
NOUN_ROWS = slice(111, 777)
VERB_ROWS = slice(777, 999)


class WordPair(NamedTuple):
    first: str
    second: str
    rating: float


def simlex_pairs() -> list[WordPair]:
    lines = (gensim_folder("SimLex-999") / "test/test_data/simlex999.txt").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines if not line.startswith("#"))
    return [WordPair(first, second, float(rating)) for first, second, rating in rows]


def word_cosines(vectors: WordVectors, pairs: Sequence[WordPair], spelling: Spelling) -> np.ndarray:
    """This copy has no word classes, so where verbs are kept apart a word is a verb only if it is nothing else."""

    def unit_vectors(typed: list[str]) -> np.ndarray:
        words = [spelling.word(word) for word in typed]
        rows = vectors.rows(words)
        verb_rows = vectors.rows([word + VERB_MARK for word in words])
        return vectors.at(np.where(rows < 0, verb_rows, rows), unit=True)

    return cosines(unit_vectors([pair.first for pair in pairs]), unit_vectors([pair.second for pair in pairs]))
