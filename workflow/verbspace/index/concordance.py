"""The stored index, as queries look things up in it."""

from functools import cached_property
from pathlib import Path

import numpy as np

from verbspace.data.words import from_array
from verbspace.index.strings import Sentences, SortedWords
from verbspace.io.arrays import read_arrays


class Concordance:
    """The fields of `clauses` and `arguments` are in records.py. A word that is looked up is a range of numbers."""

    def __init__(self, path: Path) -> None:
        self.arrays = read_arrays(path)
        # For single rows from all over the file, which may be larger than the memory.
        self.scattered = read_arrays(path, reads_ahead=False)
        self.clauses = self.arrays["clauses"]
        self.qualities = self.clauses["quality"]
        self.arguments = self.arrays["arguments"]
        self.noun_kinds = self.arrays["noun_kinds"]
        self.verbs = SortedWords(self.arrays, "verbs")
        self.sentences = Sentences(self.scattered, "text")
        self.relations = from_array(self.arrays["relations"])
        self._nouns = SortedWords(self.arrays, "nouns")

    def noun(self, number: int) -> str:
        """Whole, if it is a name."""
        return self._nouns[number].partition(" ")[2]

    def head(self, number: int) -> str:
        return self._nouns[number].partition(" ")[0]

    def nouns_called(self, word: str) -> range:
        """A head word stands for all its names too: `korea` for `north_korea`."""
        whole_names = (self._nouns.equal_to(f"{part} {word}") for part in word.split("_"))
        return self._nouns.starting_with(f"{word} ") or next(filter(None, whole_names), range(0))

    def _span(self, table: str, words: range) -> slice:
        starts = self.arrays[f"{table}_starts"]
        return slice(int(starts[words.start]), int(starts[words.stop]))

    def clauses_of(self, verbs: range) -> slice:
        return self._span("clauses", verbs)

    def arguments_of(self, verbs: range) -> slice:
        return self._span("arguments", verbs)

    def uses_of(self, nouns: range) -> np.ndarray:
        return self.arrays["by_noun"][self._span("by_noun", nouns)]

    def verbs_of(self, clauses: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.arrays["clauses_starts"], clauses, "right") - 1

    @cached_property
    def clause_counts(self) -> np.ndarray:
        """For each verb."""
        return np.diff(self.arrays["clauses_starts"])

    @cached_property
    def argument_counts(self) -> np.ndarray:
        """For each verb."""
        return np.diff(self.arrays["arguments_starts"])

    @cached_property
    def noun_counts(self) -> np.ndarray:
        """As an argument of any verb."""
        return np.diff(self.arrays["by_noun_starts"])


def only(number: int) -> range:
    return range(number, number + 1)
