"""The artifacts that a model may read, each loaded on first use."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from pathlib import Path

import numpy as np

from verbspace.counts.lexicon import Lexicon
from verbspace.counts.matrices import Transitive, VerbNounTables
from verbspace.phrases import Phrase, column, modified
from verbspace.prototypes.spaces import Prototypes
from verbspace.prototypes.store import read_prototypes
from verbspace.storage import read_arrays
from verbspace.vectors.space import WordVectors, unit_rows


def _has_text(words: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(bool, words), bool, len(words))


def modified_vectors(
    vectors: WordVectors, words: Sequence[tuple[str, str]], unit: bool = True, unknown: float = np.nan
) -> np.ndarray:
    """Zeros for no word, and `unknown` for one with no vector. With an adjective, the direction of their sum."""
    heads, adjectives = (list(map(itemgetter(part), words)) for part in (0, 1))
    rows = vectors.rows(heads)
    found = vectors.at(rows, unit)
    if (places := np.flatnonzero(_has_text(adjectives))).size:
        summed = unit_rows(found[places]) + vectors.of([adjectives[place] for place in places.tolist()])
        found[places] = np.linalg.norm(found[places], axis=1, keepdims=True) * unit_rows(summed)
    found[(rows < 0) & _has_text(heads)] = unknown
    return found


def slot_vectors(vectors: WordVectors, phrases: Sequence[Phrase], slot: str, unit: bool = True) -> np.ndarray:
    return modified_vectors(vectors, modified(phrases, slot), unit)


def is_filled(phrases: Sequence[Phrase], slot: str) -> np.ndarray:
    return _has_text(column(phrases, slot))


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
