"""Prototype spaces: S_k V_k' from the SVD of a word's m prototypes (Tsubaki et al., section 3.1)."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from verbspace.counts.matrices import VerbNounTables
from verbspace.vectors.space import WordVectors, unit_rows

BATCH = 256


class Key(NamedTuple):
    """The `verb`s of a noun, or the `object`s or `subject`s of a verb. `near` picks those nearest a noun."""

    relation: str
    word: str
    near: str = ""


def principal_axes(stacks: np.ndarray, energy: float, energy_of: str, projector: str) -> list[np.ndarray]:
    """S_k V_k' (or V_k') for each of a batch of m-by-n matrices. Zero rows change nothing.

    With m far below n, the SVD is cheapest through the m-by-m product: C C' = U S^2 U', and S V' = U' C.
    """
    stacks = stacks.astype(np.float64)
    squares, left = np.linalg.eigh(stacks @ stacks.transpose(0, 2, 1))
    squares, left = squares[:, ::-1], left[:, :, ::-1]
    values = np.sqrt(np.where(squares > 1e-12 * squares[:, :1], squares, 0))
    axes = left.transpose(0, 2, 1) @ stacks
    axes *= np.sign(np.take_along_axis(axes, np.abs(axes).argmax(2)[..., None], 2))
    if projector == "orthogonal":
        axes = unit_rows(axes)
    sums = np.cumsum(values if energy_of == "values" else values**2, axis=1)
    ranks = np.minimum((sums < energy * sums[:, -1:] * (1 - 1e-12)).sum(1) + 1, (values > 0).sum(1))
    return [space[:rank].astype(np.float32) for space, rank in zip(axes, ranks, strict=True)]


class Prototypes:
    def __init__(
        self,
        counts: VerbNounTables,
        vectors: WordVectors,
        settings: Mapping[str, Any],
        stored: Mapping[Key, np.ndarray] | None = None,
    ) -> None:
        self.counts, self.vectors, self.settings, self.stored = counts, vectors, settings, stored or {}
        self.unit: bool = settings["unit_vectors"]

    @cached_property
    def _verbs_by_object(self) -> Any:
        return self.counts["object"].T.tocsr()

    @cached_property
    def _vector_rows(self) -> dict[bool, np.ndarray]:
        return {True: self.vectors.rows(self.counts.verbs.words), False: self.vectors.rows(self.counts.nouns.words)}

    def _most_frequent(self, key: Key, size: int) -> tuple[np.ndarray, np.ndarray]:
        """Numbers and counts of the partners that have vectors. Numbers are alphabetical, so they break ties."""
        of_noun = key.relation == "verb"
        table, index = (
            (self._verbs_by_object, self.counts.nouns) if of_noun else (self.counts[key.relation], self.counts.verbs)
        )
        row = index.row.get(key.word)
        span = slice(0) if row is None else slice(*table.indptr[row : row + 2])
        has_vector = self._vector_rows[of_noun][table.indices[span]] >= 0
        partners, counts = table.indices[span][has_vector], table.data[span][has_vector]
        order = np.lexsort((partners, -counts))[:size]
        return partners[order], counts[order]

    def _choose(self, keys: Sequence[Key]) -> list[tuple[np.ndarray, np.ndarray]]:
        chosen: dict[Key, tuple[np.ndarray, np.ndarray]] = {}
        previous = None
        for key in sorted(set(keys)):
            if key[:2] != previous:
                size = max(self.settings["m"], 0 if key.relation == "verb" else self.settings["candidates"])
                previous, (partners, counts) = key[:2], self._most_frequent(key, size)
                needs_filter = len(partners) > self.settings["m"]
                if needs_filter:
                    candidates = self.vectors.at(self._vector_rows[False][partners], unit=True)
            order = np.arange(len(partners))
            if needs_filter:
                by_word = key.near or self.settings["nearest_to"] == "verb"
                target = self.vectors.of([key.near or key.word])[0] if by_word else candidates.mean(0)
                order = np.lexsort((partners, -np.einsum("ij,j->i", candidates, target)))[: self.settings["m"]]
            chosen[key] = partners[order], counts[order]
        return [chosen[key] for key in keys]

    def most_frequent_nouns(self, key: Key, size: int) -> list[str]:
        return self.counts.nouns.at(self._most_frequent(key, size)[0])

    def words(self, key: Key) -> dict[str, int]:
        """The prototype words, with how often each occurs with the key's word."""
        partners, counts = self._choose([key])[0]
        index = self.counts.verbs if key.relation == "verb" else self.counts.nouns
        return {index.words[partner]: int(count) for partner, count in zip(partners, counts, strict=True)}

    def stacks(self, keys: Sequence[Key]) -> tuple[np.ndarray, np.ndarray]:
        """(keys, m, n) prototype vectors and (keys, m) counts, padded with zeros."""
        rows, counts = np.full((len(keys), self.settings["m"]), -1), np.zeros((len(keys), self.settings["m"]))
        for place, (key, (partners, frequency)) in enumerate(zip(keys, self._choose(keys), strict=True)):
            rows[place, : len(partners)] = self._vector_rows[key.relation == "verb"][partners]
            counts[place, : len(partners)] = frequency
        return self.vectors.at(rows, self.unit), counts

    def spaces(self, keys: Sequence[Key]) -> dict[Key, np.ndarray]:
        """A k-by-n array for each key. A word with no prototypes has k = 0."""
        found = {key: self.stored[key] for key in keys if key in self.stored}
        missing = sorted(set(keys) - found.keys())
        options = {name: self.settings[name] for name in ("energy", "energy_of", "projector")}
        for start in range(0, len(missing), BATCH):
            batch = missing[start : start + BATCH]
            found.update(zip(batch, principal_axes(self.stacks(batch)[0], **options), strict=True))
        return found

    def project(self, keys: Sequence[Key], vectors: np.ndarray) -> np.ndarray:
        """P d = (S V')' (S V') d for each row. A word with no prototypes stays as it is."""
        spaces, projected = self.spaces(keys), vectors.copy()
        for place, key in enumerate(keys):
            if len(axes := spaces[key]):
                projected[place] = (axes @ vectors[place]) @ axes
        return projected
