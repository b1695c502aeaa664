"""Prototype spaces: S_k V_k' from the SVD of a word's m prototypes (Tsubaki et al., section 3.1)."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import scipy

from verbspace.data.matrices import VerbNounTables
from verbspace.data.space import WordVectors, unit_rows
from verbspace.data.words import from_array, to_array
from verbspace.io.arrays import read_arrays_and_notes, write_arrays
from verbspace.settings.stages import PrototypeSettings

BATCH = 256


class Key(NamedTuple):
    """The `verb`s of a noun, or the `object`s or `subject`s of a verb. `near` picks those nearest a noun."""

    relation: str
    word: str
    near: str = ""


class Partners(NamedTuple):
    """Words that occur with a key's word: their numbers in the counts, and how often they do."""

    numbers: np.ndarray
    counts: np.ndarray

    def take(self, places: np.ndarray) -> Partners:
        return Partners(self.numbers[places], self.counts[places])


def principal_axes(stacks: np.ndarray, energy: float, energy_of: str, projector: str) -> list[np.ndarray]:
    """S_k V_k' (or V_k') for each of a batch of m-by-n matrices. Zero rows change nothing.

    With m far below n, the SVD is cheapest through the m-by-m product: C C' = U S^2 U', and S V' = U' C.
    """
    stacks = stacks.astype(np.float64)
    rising_squares, rising_left = np.linalg.eigh(stacks @ stacks.transpose(0, 2, 1))
    squares = rising_squares[:, ::-1]
    left = rising_left[:, :, ::-1]
    values = np.sqrt(np.where(squares > 1e-12 * squares[:, :1], squares, 0))

    axes = left.transpose(0, 2, 1) @ stacks
    # Fix each sign by the axis's largest entry.
    axes *= np.sign(np.take_along_axis(axes, np.abs(axes).argmax(2)[..., None], 2))
    if projector == "orthogonal":
        axes = unit_rows(axes)

    sums = np.cumsum(values if energy_of == "values" else values**2, axis=1)
    short_of_energy = sums < energy * sums[:, -1:] * (1 - 1e-12)
    ranks = np.minimum(short_of_energy.sum(1) + 1, (values > 0).sum(1))
    return [space[:rank].astype(np.float32) for space, rank in zip(axes, ranks, strict=True)]


class Prototypes:
    """A space that is not among the `stored` ones is made on demand."""

    def __init__(
        self,
        counts: VerbNounTables,
        vectors: WordVectors,
        settings: PrototypeSettings,
        stored: Mapping[Key, np.ndarray] | None = None,
    ) -> None:
        self.counts = counts
        self.vectors = vectors
        self.settings = settings
        self.stored = stored or {}

    @classmethod
    def read(cls, spaces: Path, counts: Path, vectors: Path) -> Prototypes:
        arrays, notes = read_arrays_and_notes(spaces)
        keys = map(Key, *(from_array(arrays[field]) for field in Key._fields), strict=True)
        axes = np.split(arrays["axes"], np.cumsum(arrays["ranks"]))
        stored = dict(zip(keys, axes, strict=False))
        return cls(
            VerbNounTables.read(counts), WordVectors.read(vectors), PrototypeSettings(**notes["settings"]), stored
        )

    def write(self, keys: Sequence[Key], path: Path) -> None:
        spaces = self.spaces(keys)
        arrays = {field: to_array([getattr(key, field) for key in spaces]) for field in Key._fields}
        arrays["ranks"] = np.array([len(axes) for axes in spaces.values()], np.int32)
        arrays["axes"] = np.concatenate([np.zeros((0, self.vectors.dimensions), np.float32), *spaces.values()])
        write_arrays(path, arrays, settings=self.settings.model_dump())

    @cached_property
    def _verbs_by_object(self) -> scipy.sparse.csr_array:
        return self.counts["object"].T.tocsr()

    @cached_property
    def _rows_of_verbs(self) -> np.ndarray:
        return self.vectors.rows(self.counts.verbs.words)

    @cached_property
    def _rows_of_nouns(self) -> np.ndarray:
        return self.vectors.rows(self.counts.nouns.words)

    def _vector_rows(self, relation: str, partners: np.ndarray) -> np.ndarray:
        rows = self._rows_of_verbs if relation == "verb" else self._rows_of_nouns
        return np.asarray(rows[partners])

    def _most_frequent(self, relation: str, word: str, size: int) -> Partners:
        """Of the partners that have vectors. Their numbers are alphabetical, and break ties."""
        if relation == "verb":
            table, row = self._verbs_by_object, self.counts.nouns.row.get(word)
        else:
            table, row = self.counts[relation], self.counts.verbs.row.get(word)
        span = slice(0) if row is None else slice(table.indptr[row], table.indptr[row + 1])
        partners = Partners(table.indices[span], table.data[span])
        partners = partners.take(self._vector_rows(relation, partners.numbers) >= 0)
        return partners.take(np.lexsort((partners.numbers, -partners.counts))[:size])

    def _prototypes_of_word(self, relation: str, word: str, keys: Sequence[Key]) -> list[Partners]:
        """For keys that differ in `near` alone."""
        m = self.settings.m
        size = m if relation == "verb" else max(m, self.settings.candidates)
        partners = self._most_frequent(relation, word, size)
        if len(partners.numbers) <= m:
            return [partners for _ in keys]
        candidates = self.vectors.at(self._vector_rows(relation, partners.numbers), unit=True)
        chosen = []
        for key in keys:
            if key.near or self.settings.nearest_to == "verb":
                target = self.vectors.of([key.near or word])[0]
            else:
                target = candidates.mean(0)
            nearness = np.einsum("ij,j->i", candidates, target)
            chosen.append(partners.take(np.lexsort((partners.numbers, -nearness))[:m]))
        return chosen

    def _prototypes(self, keys: Sequence[Key]) -> list[Partners]:
        chosen: dict[Key, Partners] = {}
        for (relation, word), group in groupby(sorted(set(keys)), lambda key: (key.relation, key.word)):
            alike = list(group)
            chosen.update(zip(alike, self._prototypes_of_word(relation, word, alike), strict=True))
        return [chosen[key] for key in keys]

    def most_frequent_objects(self, verb: str, size: int) -> list[str]:
        return self.counts.nouns.at(self._most_frequent("object", verb, size).numbers)

    def words(self, key: Key) -> dict[str, int]:
        """The prototype words, with how often each occurs with the key's word."""
        (partners,) = self._prototypes([key])
        index = self.counts.verbs if key.relation == "verb" else self.counts.nouns
        return dict(zip(index.at(partners.numbers), partners.counts.tolist(), strict=True))

    def stacks(self, keys: Sequence[Key]) -> tuple[np.ndarray, np.ndarray]:
        """(keys, m, n) prototype vectors and (keys, m) counts, padded with zeros."""
        rows = np.full((len(keys), self.settings.m), -1)
        counts = np.zeros((len(keys), self.settings.m))
        for place, (key, partners) in enumerate(zip(keys, self._prototypes(keys), strict=True)):
            size = len(partners.numbers)
            rows[place, :size] = self._vector_rows(key.relation, partners.numbers)
            counts[place, :size] = partners.counts
        return self.vectors.at(rows, self.settings.unit_vectors), counts

    def spaces(self, keys: Sequence[Key]) -> dict[Key, np.ndarray]:
        """A k-by-n array for each key. A word with no prototypes has k = 0."""
        spaces = {key: self.stored[key] for key in keys if key in self.stored}
        missing = sorted(set(keys) - spaces.keys())
        for start in range(0, len(missing), BATCH):
            batch = missing[start : start + BATCH]
            stacks, _ = self.stacks(batch)
            axes = principal_axes(stacks, self.settings.energy, self.settings.energy_of, self.settings.projector)
            spaces.update(zip(batch, axes, strict=True))
        return spaces

    def project(self, keys: Sequence[Key], vectors: np.ndarray) -> np.ndarray:
        """Each row by its key's space."""
        spaces = self.spaces(keys)
        projected = np.empty_like(vectors)
        for place, key in enumerate(keys):
            projected[place] = project(spaces[key], vectors[place])
        return projected


def project(axes: np.ndarray, vector: np.ndarray) -> np.ndarray:
    """P d = (S V')' (S V') d. A word with no prototypes stays as it is."""
    return np.asarray((axes @ vector) @ axes) if len(axes) else vector
