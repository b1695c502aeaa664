"""The lists of lemmas in word_lists.yaml."""

from functools import cache
from pathlib import Path

import numpy as np
import pyarrow.compute as pc
import yaml

from verbspace.data.columns import Words
from verbspace.io.arrow import string_array

_TEXTS = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
LISTS = {name: frozenset(words.split()) for name, words in _TEXTS.items()}

# Every lemma of any list. A lemma's place in this is looked up once, and then serves for all the lists.
LISTED = sorted(frozenset().union(*LISTS.values()))
_LISTED_WORDS = string_array(LISTED)


def places(lemmas: Words) -> np.ndarray:
    """One past the end for a lemma that is in no list."""
    return lemmas.computed(lambda words: pc.index_in(words, _LISTED_WORDS).fill_null(len(LISTED)).cast("int64"))


@cache
def is_in_lists(*names: str) -> np.ndarray:
    """For each place."""
    wanted = frozenset().union(*map(LISTS.__getitem__, names))
    return np.array([lemma in wanted for lemma in [*LISTED, ""]])
