"""The artifacts that a model may read, each loaded on first use."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np

from verbspace.counts.lexicon import Lexicon
from verbspace.counts.matrices import VerbNounTables
from verbspace.counts.transitive import Transitive
from verbspace.phrases import Phrase, column
from verbspace.prototypes.spaces import Prototypes
from verbspace.prototypes.store import read_prototypes
from verbspace.storage import read_arrays
from verbspace.vectors.space import WordVectors, unit_rows


def slot_vectors(vectors: WordVectors, phrases: Sequence[Phrase], slot: str, unit: bool = True) -> np.ndarray:
    """The vector in one slot of each phrase: zeros where there is no word, NaN where it is unknown.

    A noun with a known adjective gets the direction of their sum.
    """
    words = column(phrases, slot)
    rows = vectors.rows(words)
    found = vectors.at(rows, unit)
    if slot != "verb" and any(modifiers := column(phrases, f"{slot}_modifier")):
        lengths = np.linalg.norm(found, axis=1, keepdims=True)
        found = lengths * unit_rows(unit_rows(found) + vectors.of(modifiers))
    found[(rows < 0) & is_filled(phrases, slot)] = np.nan
    return found


def is_filled(phrases: Sequence[Phrase], slot: str) -> np.ndarray:
    return np.array([bool(word) for word in column(phrases, slot)], bool)


class Resources:
    def __init__(self, files: Mapping[str, str | Path]) -> None:
        self.files = {name: Path(path) for name, path in files.items()}

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon.read(self.files["lexicon"])

    @cached_property
    def vectors(self) -> WordVectors:
        return WordVectors.read(self.files["vectors"])

    @cached_property
    def ppmi(self) -> VerbNounTables:
        return VerbNounTables.read(self.files["ppmi"])

    @cached_property
    def logical(self) -> VerbNounTables:
        return VerbNounTables.read(self.files["logical"])

    @cached_property
    def prototypes(self) -> Prototypes:
        return read_prototypes(
            self.files["prototypes"], VerbNounTables.read(self.files["prototype_counts"]), self.vectors
        )

    @cached_property
    def transitive(self) -> Transitive:
        return Transitive(read_arrays(self.files["transitive"])[0])

    @cached_property
    def contexts(self) -> dict[str, np.ndarray]:
        return read_arrays(self.files["contexts"])[0]

    @cached_property
    def tensor(self) -> "Resources":
        """Those of `implicit-tensor`, which is fitted once for all the models that build on it."""
        return Resources({"fitted": self.files["tensor"]})

    @cached_property
    def fitted(self) -> dict[str, np.ndarray]:
        return read_arrays(self.files["fitted"])[0]
