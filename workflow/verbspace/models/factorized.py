"""Edelstein and Reichart 2016, over all nouns n_k:

    sv[k] = NVSubj(n_k, v) * NNSim(n_k, s)        vo[k] = NVObj(n_k, v) * NNSim(n_k, o)

`association: cosine` is their baseline w2v-all, with cos(n_k, v) in place of the PPMI.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal

import numpy as np
from scipy import sparse

from verbspace.models.base import Matrix, Model, row_dots
from verbspace.models.resources import Resources, is_filled, modified_vectors
from verbspace.models.rows import Rows
from verbspace.phrases import Phrase, column, modified

ROLES = ("subject", "object")


def scale_rows(matrix: Matrix, factors: np.ndarray) -> Matrix:
    if isinstance(matrix, np.ndarray):
        return np.asarray(matrix * factors[:, None])
    return sparse.diags_array(factors.astype(matrix.dtype)).tocsr() @ matrix


def coordinate_shares(parts: dict[str, Matrix], nouns: Sequence[str], top: int) -> list[dict[str, Any]]:
    """For two phrases' rows, the nouns that add most to each part's cosine."""
    rows = []
    for name, part in parts.items():
        pair = part if isinstance(part, np.ndarray) else part.toarray()
        if (norms := np.sqrt(row_dots(pair, pair).prod())) > 0:
            shares = pair[0] * pair[1] / norms
            best = [k for k in np.argsort(-shares, kind="stable")[:top] if shares[k]]
            rows += [{"part": name, "word": nouns[k], "value": float(shares[k])} for k in best]
    return rows


class Factorized(Model):
    batch = 128

    def __init__(
        self,
        resources: Resources,
        combine: Literal["concat", "coor-mult", "mult-score"],
        association: Literal["ppmi", "cosine"] = "ppmi",
        negative_cosines: Literal["keep", "clip"] = "keep",
    ) -> None:
        super().__init__(resources)
        self.combination, self.association, self.clips = combine, association, negative_cosines == "clip"

    @cached_property
    def _similarities(self) -> Rows:
        """NNSim of a word with every noun."""
        nouns = self.resources.vectors.of(self.resources.ppmi.nouns.words)

        def make(words: list[tuple[str, str]], table: np.ndarray) -> None:
            np.matmul(modified_vectors(self.resources.vectors, words, unknown=0), nouns.T, out=table)
            if self.clips:
                np.maximum(table, 0, out=table)

        return Rows(len(nouns), make)

    def halves(self, phrases: Sequence[Phrase]) -> dict[str, Matrix]:
        """sv and vo. Both are zero for a phrase with an unknown noun."""
        is_known = np.ones(len(phrases), np.float32)
        for role in ROLES:
            is_known *= (self.resources.vectors.rows(column(phrases, role)) >= 0) | ~is_filled(phrases, role)
        if self.association == "cosine":
            to_verb = self._similarities[modified(phrases, "verb")] * is_known[:, None]
        halves: dict[str, Matrix] = {}
        for role in ROLES:
            if self.association == "cosine":
                halves[role] = to_verb * self._similarities[modified(phrases, role)]
            else:
                halves[role] = half = self.resources.ppmi.of_verbs(role, column(phrases, "verb"))
                phrase_of = np.repeat(np.arange(len(phrases)), np.diff(half.indptr))
                places = self._similarities.places(modified(phrases, role))
                half.data *= self._similarities.rows[places[phrase_of], half.indices] * is_known[phrase_of]
                half.eliminate_zeros()
        return halves

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        sv, vo = self.halves(phrases).values()
        if self.combination == "mult-score":
            return [sv, vo]
        if self.combination == "concat":
            return [np.hstack([sv, vo]) if isinstance(sv, np.ndarray) else sparse.hstack([sv, vo], format="csr")]
        # A phrase with one noun is its one half.
        return [
            sv * vo + scale_rows(sv, ~is_filled(phrases, "object")) + scale_rows(vo, ~is_filled(phrases, "subject"))
        ]

    def combine(self, parts: list[np.ndarray], left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        if self.combination != "mult-score":
            return parts[0]
        shared = np.array([is_filled(left, role) & is_filled(right, role) for role in ROLES])
        return np.where(shared.any(0), np.where(shared, parts, 1).prod(0), np.nan)

    def explain(self, left: Phrase, right: Phrase, top: int) -> list[dict[str, Any]]:
        parts = {f"{role} noun": half for role, half in self.halves([left, right]).items()}
        if self.combination == "coor-mult":
            parts = {"noun": self.embed([left, right])[0]}
        return coordinate_shares(parts, self.resources.ppmi.nouns.words, top)
