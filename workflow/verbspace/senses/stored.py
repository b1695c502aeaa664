"""The stored senses, and a verb's entry: its own senses and then its particle verbs."""

from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from verbspace.data.words import from_array
from verbspace.index.concordance import Concordance, only
from verbspace.io.arrays import read_arrays

# The cues that a verb's senses were found from. Senses count from 1, and 0 is none.
SEED = np.dtype([("cue", np.int64), ("count", np.int32), ("sense", np.int32)])
NO_SENSE = 0
MIN_PARTICLE_SHARE = 0.01
MIN_PARTICLE_COUNT = 3
MAX_PARTICLE_VERBS = 8


class Sense(NamedTuple):
    """`verb` is the entry's own, or a particle verb. `share` is of the clauses of them all."""

    number: int
    verb: int
    label: str
    paraphrases: list[str]
    clauses: np.ndarray
    share: float


class Senses:
    def __init__(self, index: Concordance, path: Path) -> None:
        self.index = index
        self.arrays = read_arrays(path)
        self.of_clauses = self.arrays["of_clauses"]

    @cached_property
    def _texts(self) -> list[tuple[str, str]]:
        return list(zip(from_array(self.arrays["labels"]), from_array(self.arrays["paraphrases"]), strict=True))

    def _described(self, verb: int) -> list[tuple[str, list[str]]]:
        """Each sense's label and paraphrases."""
        start, end = self.arrays["senses_starts"][verb : verb + 2]
        return [(label, paraphrases.split()) for label, paraphrases in self._texts[start:end]]

    def seeds(self, verb: int) -> np.ndarray:
        start, end = self.arrays["seeds_starts"][verb : verb + 2]
        return self.arrays["seeds"][start:end]

    def entry(self, verb: int) -> list[Sense]:
        index = self.index
        counts = index.clause_counts
        particle_verbs = sorted(index.verbs.starting_with(f"{index.verbs[verb]}_"), key=lambda each: -counts[each])
        total = int(counts[verb] + counts[particle_verbs].sum())
        senses: list[Sense] = []

        def add(of_verb: int, label: str, paraphrases: list[str], clauses: np.ndarray) -> None:
            senses.append(Sense(len(senses) + 1, of_verb, label, paraphrases, clauses, len(clauses) / total))

        own = index.clauses_of(only(verb))
        for number, (label, paraphrases) in enumerate(self._described(verb), 1):
            add(verb, label, paraphrases, own.start + np.flatnonzero(self.of_clauses[own] == number))
        for each in particle_verbs[:MAX_PARTICLE_VERBS]:
            if counts[each] >= max(MIN_PARTICLE_SHARE * total, MIN_PARTICLE_COUNT):
                span = index.clauses_of(only(each))
                add(each, *self._described(each)[0], np.arange(span.start, span.stop))
        return senses
