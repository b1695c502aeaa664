"""Hashimoto and Tsuruoka 2015: implicit tensor factorisation with prepositional adjuncts.

A noun is a vector, and a verb or preposition a matrix. A triple's plausibility is s' V o, and its vector is
s * (V o). An adjunct's plausibility is (s * (V o))' P n. Training tells corpus tuples from corrupted ones.
"""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated

import numpy as np
from pydantic import Field

from verbspace.data.phrases import ROLES, Phrase, column, is_filled
from verbspace.data.space import WordVectors
from verbspace.data.words import Index, from_array
from verbspace.io.arrays import Arrays, read_arrays
from verbspace.models import Model, inputs
from verbspace.models.base import Reason, word_cosines
from verbspace.settings.base import Count, Seed

# Each phrase takes a copy of its verb's matrix, and this many stay in the processor's cache.
PHRASES_AT_ONCE = 32


class TrainedTensor:
    def __init__(self, fitted: Arrays) -> None:
        self.verbs = Index(from_array(fitted["verbs"]))
        self.nouns = WordVectors(from_array(fitted["nouns"]), fitted["vectors"])
        self.matrices = fitted["matrices"]

    @classmethod
    def read(cls, path: Path) -> TrainedTensor:
        return cls(read_arrays(path))

    def flat_matrices(self, verbs: Sequence[str]) -> np.ndarray:
        """Zeros for an unknown verb."""
        rows = self.verbs.rows(verbs)
        return np.where(rows[:, None] >= 0, self.matrices[rows].reshape(len(rows), -1), 0)

    def compose(self, phrases: Sequence[Phrase]) -> np.ndarray:
        rows = self.verbs.rows(column(phrases, "verb"))
        objects = self.nouns.of_slot(phrases, "object", unit=False)
        composed = self.nouns.of_slot(phrases, "subject", unit=False)
        composed[~is_filled(phrases, "subject")] = 1
        for start in range(0, len(rows), PHRASES_AT_ONCE):
            places = slice(start, start + PHRASES_AT_ONCE)
            composed[places] *= np.matvec(self.matrices[rows[places]], objects[places])
        composed[rows < 0] = 0
        return composed


class ImplicitTensor(Model):
    class Options(Model.Options):
        dimensions: Count = 50
        epochs: Count = 3
        rate: Annotated[float, Field(gt=0)] = 0.1
        adjuncts: bool = True
        seed: Seed = 1

    options: Options
    triples = inputs.transitive_triples()
    # Too large to hold, so training reads it in batches.
    adjunct_file = inputs.Input(Path, "counts/adjuncts.parquet")

    def fit(self, phrases: Sequence[Phrase]) -> Arrays:
        from verbspace.models.tensors.implicit_training import train

        options = self.options
        adjuncts = self.adjunct_file if options.adjuncts else None
        return train(self.triples, adjuncts, options.dimensions, options.epochs, options.rate, options.seed)

    @cached_property
    def tensor(self) -> TrainedTensor:
        return TrainedTensor(self.fitted)

    def embed(self, phrases: Sequence[Phrase]) -> np.ndarray:
        return self.tensor.compose(phrases)

    def explain(self, left: Phrase, right: Phrase, top: int) -> list[Reason]:
        """The cosines of its own noun vectors, and of the verbs' matrices."""
        of_nouns = word_cosines(self.tensor.nouns.of, left, right, ROLES)
        return of_nouns + word_cosines(self.tensor.flat_matrices, left, right, ["verb"])
