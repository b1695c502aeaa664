"""How a lemma is spelled in every table and vector set."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import repeat

import numpy as np

from verbspace.io.textfiles import canonical

# For a cache of work on single words: more than a shard has.
CACHED_WORDS = 1 << 19

MAX_SEARCHES = 100

# Ends a verb, where verbs are kept apart from nouns.
VERB_MARK = "/v"


@lru_cache(CACHED_WORDS)
def normalised(word: str) -> str:
    """Lower case, with underscores for spaces."""
    if not word.isascii():
        word = canonical(word)
    return "_".join(word.lower().split()) or "_"


def without_mark(word: str) -> str:
    return word.removesuffix(VERB_MARK)


def without_particle(verb: str) -> str:
    """`give` for `give_up`, and `give/v` for `give_up/v`."""
    stem = without_mark(verb).partition("_")[0]
    return stem + VERB_MARK if verb.endswith(VERB_MARK) else stem


class Spelling:
    def __init__(self, split_classes: bool, spelling: Mapping[str, str]) -> None:
        self.mark = VERB_MARK if split_classes else ""
        self.respelled = {normalised(old): normalised(new) for old, new in spelling.items()}

    def word(self, lemma: str) -> str:
        word = normalised(lemma)
        return self.respelled.get(word, word)

    def verb(self, lemma: str) -> str:
        return self.word(lemma) + self.mark


def to_array(words: Sequence[str]) -> np.ndarray:
    """Words as npz stores them: UTF-8 bytes, each word ended by a newline."""
    return np.frombuffer("".join(f"{word}\n" for word in words).encode(), np.uint8)


def from_array(array: np.ndarray) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]


class StoredWords:
    """An array from `to_array`. A single query looks up so few words that to search the bytes beats unpacking them."""

    def __init__(self, array: np.ndarray, searches: int = MAX_SEARCHES) -> None:
        self._array = array
        self._searches_left = searches

    @cached_property
    def _content(self) -> bytes:
        return b"\n" + self._array.tobytes()

    @cached_property
    def index(self) -> Index:
        return Index(from_array(self._array))

    def row(self, word: str) -> int | None:
        if not self._searches_left or not word.isprintable():
            return self.index.row.get(word)
        self._searches_left -= 1
        start = self._content.find(f"\n{word}\n".encode())
        return self._content.count(b"\n", 0, start) if start >= 0 else None


class Index:
    """Words and their row numbers."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words

    @cached_property
    def row(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self.row

    def at(self, rows: np.ndarray) -> list[str]:
        return [self.words[row] for row in rows.tolist()]

    def rows(self, words: Sequence[str]) -> np.ndarray:
        """-1 for a word that is not here."""
        return np.fromiter(map(self.row.get, words, repeat(-1)), np.int64, len(words))
