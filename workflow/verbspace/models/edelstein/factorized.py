"""The factorized model, over all nouns n_k:

    sv[k] = NVSubj(n_k, v) * NNSim(n_k, s)        vo[k] = NVObj(n_k, v) * NNSim(n_k, o)

`association: cosine` is the paper's baseline w2v-all, with cos(n_k, v) in place of the PPMI. `sparse-cosine`
puts it there only where the PPMI is positive, as a program would that wrote over the values of a sparse table.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal

import numpy as np
import scipy

from verbspace.data.phrases import ROLES, Phrase, column, is_filled, modified
from verbspace.data.similarity import Matrix, row_dots
from verbspace.models import Model, inputs
from verbspace.models.base import Reason
from verbspace.models.rows import Rows


def _only_rows(matrix: Matrix, is_kept: np.ndarray) -> Matrix:
    """The others become zero."""
    if isinstance(matrix, np.ndarray):
        return np.where(is_kept[:, None], matrix, 0)
    return scipy.sparse.diags_array(is_kept.astype(matrix.dtype)).tocsr() @ matrix


def coordinate_shares(parts: Mapping[str, Matrix], nouns: Sequence[str], top: int) -> list[Reason]:
    """For two phrases' rows, the nouns that add most to each part's cosine."""
    reasons = []
    for name, part in parts.items():
        pair = part if isinstance(part, np.ndarray) else part.toarray()
        lengths = np.sqrt(row_dots(pair, pair).prod())
        if lengths > 0:
            shares = pair[0] * pair[1] / lengths
            best = np.argsort(-shares, kind="stable")[:top]
            reasons += [Reason(name, nouns[noun], float(shares[noun])) for noun in best if shares[noun]]
    return reasons


class Factorized(Model):
    class Options(Model.Options):
        combine: Literal["concat", "coor-mult", "mult-score"]
        association: Literal["ppmi", "cosine", "sparse-cosine"] = "ppmi"
        negative_cosines: Literal["keep", "clip"] = "keep"

    options: Options
    vectors = inputs.word_vectors()
    ppmi = inputs.ppmi()
    batch = 128

    @cached_property
    def _similarities(self) -> Rows[tuple[str, str]]:
        """NNSim of a word with every noun."""
        nouns = self.vectors.of(self.ppmi.nouns.words)

        def make(words: list[tuple[str, str]], out: np.ndarray) -> None:
            np.matmul(self.vectors.of_modified(words, unknown=0), nouns.T, out=out)
            if self.options.negative_cosines == "clip":
                np.maximum(out, 0, out=out)

        return Rows(len(nouns), make)

    def _has_known_nouns(self, phrases: Sequence[Phrase]) -> np.ndarray:
        is_fine = [(self.vectors.rows(column(phrases, role)) >= 0) | ~is_filled(phrases, role) for role in ROLES]
        return np.asarray(np.all(is_fine, axis=0))

    def _sparse_half(self, phrases: Sequence[Phrase], role: str, is_known: np.ndarray) -> Matrix:
        half = self.ppmi.of_verbs(role, column(phrases, "verb"))
        phrase_of_entry = np.repeat(np.arange(len(phrases)), np.diff(half.indptr))

        def similarities_to(slot: str) -> np.ndarray:
            places = self._similarities.places(modified(phrases, slot))
            return np.asarray(self._similarities.rows[places[phrase_of_entry], half.indices])

        if self.options.association == "sparse-cosine":
            half.data = similarities_to("verb")
        half.data *= similarities_to(role)
        half.data[~is_known[phrase_of_entry]] = 0
        half.eliminate_zeros()
        return half

    def halves(self, phrases: Sequence[Phrase]) -> dict[str, Matrix]:
        """sv and vo. Both are zero for a phrase with an unknown noun."""
        is_known = self._has_known_nouns(phrases)
        if self.options.association != "cosine":
            return {role: self._sparse_half(phrases, role, is_known) for role in ROLES}
        to_verb = _only_rows(self._similarities[modified(phrases, "verb")], is_known)
        return {role: to_verb * self._similarities[modified(phrases, role)] for role in ROLES}

    def embed(self, phrases: Sequence[Phrase]) -> Matrix | list[Matrix]:
        sv, vo = self.halves(phrases).values()
        if self.options.combine == "mult-score":
            return [sv, vo]
        if self.options.combine == "coor-mult":
            # A phrase with one noun is its one half.
            lone_subject = _only_rows(sv, ~is_filled(phrases, "object"))
            lone_object = _only_rows(vo, ~is_filled(phrases, "subject"))
            return sv * vo + lone_subject + lone_object
        if isinstance(sv, np.ndarray):
            return np.hstack([sv, vo])
        return scipy.sparse.hstack([sv, vo], format="csr")

    def combine(self, parts: list[np.ndarray], left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        if self.options.combine != "mult-score":
            return parts[0]
        both_have_role = np.array([is_filled(left, role) & is_filled(right, role) for role in ROLES])
        product = np.where(both_have_role, parts, 1).prod(0)
        return np.where(both_have_role.any(0), product, np.nan)

    def explain(self, left: Phrase, right: Phrase, top: int) -> list[Reason]:
        if self.options.combine == "coor-mult":
            parts = {"noun": self.parts([left, right])[0]}
        else:
            parts = {f"{role} noun": half for role, half in self.halves([left, right]).items()}
        return coordinate_shares(parts, self.ppmi.nouns.words, top)
