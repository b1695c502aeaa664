"""How a lemma is spelled in every table and vector set."""

from collections.abc import Mapping, Sequence

import numpy as np

from verbspace.textfiles import canonical

VERB_MARK = "/v"


def plain(word: str) -> str:
    """Lower case, with underscores for spaces."""
    return "_".join((word if word.isascii() else canonical(word)).lower().split()) or "_"


class Spelling:
    def __init__(self, split_classes: bool, spelling: Mapping[str, str]) -> None:
        self.mark = VERB_MARK if split_classes else ""
        self.respelled = {plain(old): plain(new) for old, new in spelling.items()}

    def word(self, lemma: str) -> str:
        word = plain(lemma)
        return self.respelled.get(word, word)

    def verb(self, lemma: str) -> str:
        return self.word(lemma) + self.mark


def shown(word: str) -> str:
    return word.removesuffix(VERB_MARK)


def to_array(words: Sequence[str]) -> np.ndarray:
    """Words as npz stores them: UTF-8 bytes, each word ended by a newline."""
    return np.frombuffer("".join(f"{word}\n" for word in words).encode(), np.uint8)


def from_array(array: np.ndarray) -> list[str]:
    return array.tobytes().decode().split("\n")[:-1]
