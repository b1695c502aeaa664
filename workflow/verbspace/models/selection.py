"""This project's model, `verbspace`: two verbs are alike in context when they select the same nouns there.

For each role, over an inventory of frequent nouns n_k, with the kernel K_k(x) = max(0, cos(n_k, x))^sharpness:

    part[k] = PPMI(v, n_k) * K_k(x)
    fit(v, x) = log(1 + smoothed count of x with v, over that expected by chance) - log(1 + v's count) / 2

A pair's `alike` is a weighted mean of four cosines: of the two parts, the summed word vectors, and the implicit
tensor's vectors. Its score is alike^exp(-fit), with the worse fit of each verb to the other's object.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from verbspace.counts.matrices import VerbNounTables
from verbspace.models.base import Matrix, Model, cosines, row_dots
from verbspace.models.factorized import ROLES, coordinate_shares
from verbspace.models.implicit_tensor import ImplicitTensor
from verbspace.models.resources import Resources, is_filled, modified_vectors
from verbspace.models.rows import Rows
from verbspace.models.selection_fitting import centred, noun_tables
from verbspace.phrases import Phrase, column, modified
from verbspace.vectors.space import WordVectors, unit_rows
from verbspace.words import VERB_MARK, from_array


class Weights(NamedTuple):
    """The object part has weight 1."""

    subject: float
    words: float
    tensor: float
    fit: float


class Evidence(NamedTuple):
    """For each pair. An entry is NaN where a phrase lacks what it needs; without `words` there is no score."""

    subject: np.ndarray
    object: np.ndarray
    words: np.ndarray
    tensor: np.ndarray
    fit: np.ndarray

    def score(self, weights: Weights) -> np.ndarray:
        # The parts have no negative entries. The other two cosines are moved into their range.
        terms = np.array([self.subject, self.object, (1 + self.words) / 2, (1 + self.tensor) / 2])
        shares = np.array([weights.subject, 1, weights.words, weights.tensor])[:, None] * np.isfinite(terms)
        with np.errstate(invalid="ignore"):
            alike = np.clip((shares * np.nan_to_num(terms)).sum(axis=0) / shares.sum(axis=0), 0, 1)
        return np.where(np.isnan(self.words), np.nan, alike ** np.exp(-weights.fit * np.nan_to_num(self.fit)))


class Selection(Model):
    in_word_space = True
    batch = 1500

    def __init__(
        self, resources: Resources, inventory: int, sharpness: float, verb_weight: float,
        subject: float, words: float, tensor: float, fit: float,
    ) -> None:  # fmt: skip
        super().__init__(resources)
        self.inventory, self.sharpness, self.verb_weight = inventory, sharpness, verb_weight
        self.weights = Weights(subject, words, tensor, fit)

    def fit(self, phrases: Sequence[Phrase]) -> dict[str, np.ndarray]:
        return noun_tables(self.resources.logical, centred(self.resources.vectors), self.inventory)

    @cached_property
    def _vectors(self) -> WordVectors:
        """Already at unit length."""
        fitted = self.resources.fitted
        return WordVectors(from_array(fitted["words"]), fitted["vectors"], bool(fitted["backs_off"]))

    @cached_property
    def _tables(self) -> VerbNounTables:
        return VerbNounTables.from_arrays(self.resources.fitted)

    @cached_property
    def _tensor(self) -> ImplicitTensor:
        return ImplicitTensor(self.resources.tensor)

    @cached_property
    def _kernel(self) -> Rows:
        inventory = self._vectors.of(self._tables.nouns.words).T.copy()

        def make(nouns: list[tuple[str, str]], kernel: np.ndarray) -> None:
            np.matmul(modified_vectors(self._vectors, nouns, unit=False, unknown=0), inventory, out=kernel)
            np.maximum(kernel, 0, out=kernel)
            if self.sharpness != 1:
                kernel **= self.sharpness
            # An unknown noun could be any noun.
            kernel[kernel.max(axis=1, initial=0) == 0] = 1

        return Rows(inventory.shape[1], make)

    @cached_property
    def _verb_rows(self) -> dict[str, Rows]:
        def rows(name: str) -> Rows:
            return Rows(len(self._tables.nouns), lambda verbs, out: self._tables.of_verbs(name, verbs).toarray(out=out))

        return {name: rows(name) for name in self._tables.tables}

    def _verbs(self, phrases: Sequence[Phrase]) -> list[str]:
        """A particle verb that is too rare for the tables falls back on its stem."""
        known = self._tables.verbs.row
        return [
            v if v in known else v.partition("_")[0] + VERB_MARK * ("_" in v and v.endswith(VERB_MARK))
            for v in column(phrases, "verb")
        ]

    def _summed(self, phrases: Sequence[Phrase], verbs: Sequence[str]) -> np.ndarray:
        verb = self._vectors.of(verbs, unit=False)
        verb[is_filled(phrases, "verb") & ~verb.any(axis=1)] = np.nan
        total = np.float32(self.verb_weight) * verb
        for role in ROLES:
            total += modified_vectors(self._vectors, modified(phrases, role), unit=False, unknown=0)
        total[~total.any(axis=1)] = np.nan
        return unit_rows(total)

    def _fit(self, role: str, counts: np.ndarray, totals: np.ndarray, kernel: np.ndarray, power: float) -> np.ndarray:
        near = kernel * kernel
        smoothed = np.vecdot(near, counts) / (np.vecdot(near, self.resources.fitted[f"{role}_chance"]) + 1e-20)
        return np.asarray(np.log1p(smoothed) - power * np.log1p(totals))

    def _totals(self, role: str, verbs: Sequence[str]) -> np.ndarray:
        return np.asarray(self.resources.fitted[f"{role}_totals"][self._tables.verbs.rows(verbs)])

    def _role_evidence(self, role: str, both: Sequence[Phrase], verbs: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The parts' cosine and, for objects, the worse fit. `both` is the left phrases, then the right ones."""
        kernel, weights, counts = self._kernel, self._verb_rows[role], self._verb_rows["object_counts"]
        nouns, own = kernel.places(modified(both, role)).reshape(2, -1), weights.places(verbs).reshape(2, -1)
        others, totals = counts.places(verbs).reshape(2, -1)[::-1], self._totals("object", verbs).reshape(2, -1)[::-1]
        alike, fits = np.full((2, len(both) // 2), np.nan)
        pairs = np.flatnonzero((is_filled(both, role) & is_filled(both, "verb")).reshape(2, -1).all(axis=0))
        # A few pairs at a time, so that their rows stay in the processor's cache.
        for some in (pairs[start : start + 12] for start in range(0, len(pairs), 12)):
            parts = kernel.rows[nouns[:, some]]
            if role == "object":
                fits[some] = self._fit(role, counts.rows[others[:, some]], totals[:, some], parts, power=0.5).min(
                    axis=0
                )
            parts *= weights.rows[own[:, some]]
            alike[some] = np.vecdot(parts[0], parts[1]) / (np.sqrt(np.vecdot(parts, parts)).prod(axis=0) + 1e-30)
        return alike, fits

    def evidence(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> Evidence:
        both = [*left, *right]
        verbs = self._verbs(both)
        (subject, _), (object_, fit) = (self._role_evidence(role, both, verbs) for role in ROLES)
        summed = self._summed(both, verbs)
        has_same_slots = is_filled(left, "subject") == is_filled(right, "subject")
        tensor = np.where(has_same_slots, cosines(*np.split(self._tensor.embed(both)[0], 2)), np.nan)
        return Evidence(subject, object_, row_dots(*np.split(summed, 2)), tensor, fit)

    def compare(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        return self.evidence(left, right).score(self.weights)

    def _parts(self, phrases: Sequence[Phrase]) -> dict[str, np.ndarray]:
        verbs = self._verbs(phrases)
        return {
            role: unit_rows(self._kernel[modified(phrases, role)] * self._verb_rows[role][verbs])
            * is_filled(phrases, role)[:, None]
            for role in ROLES
        }

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        """Scaled so that the cosine of the joined parts ranks pairs as `alike` does. Fit has no vector."""
        subject, object_ = self._parts(phrases).values()
        summed = self._summed(phrases, self._verbs(phrases))
        tensor = unit_rows(np.nan_to_num(self._tensor.embed(phrases)[0]))
        weights = self.weights
        return [
            subject * weights.subject**0.5,
            object_,
            summed * (weights.words / 2) ** 0.5,
            tensor * (weights.tensor / 2) ** 0.5,
        ]

    def plausibility(self, phrase: Phrase) -> float:
        """The sum over roles of a smoothed log P(noun | verb) / P(noun)."""
        verbs = self._verbs([phrase])
        roles = [role for role in ROLES if getattr(phrase, role)]
        if (
            verbs[0] not in self._tables.verbs
            or (self._vectors.rows([getattr(phrase, role) for role in roles]) < 0).any()
        ):
            return np.nan
        total = 0.0
        for role in roles:
            counts, kernel = self._verb_rows[f"{role}_counts"][verbs], self._kernel[modified([phrase], role)]
            total += float(self._fit(role, counts, self._totals(role, verbs), kernel, power=1)[0])
        return total

    def explain(self, left: Phrase, right: Phrase, top: int) -> list[dict[str, Any]]:
        evidence = self.evidence([left], [right])._asdict()
        rows = [
            {"part": "evidence", "word": name, "value": float(value[0])}
            for name, value in evidence.items()
            if np.isfinite(value[0])
        ]
        parts: dict[str, Matrix] = {f"{role} noun": part for role, part in self._parts([left, right]).items()}
        return rows + coordinate_shares(parts, self._tables.nouns.words, top)

    def remarks(self, phrases: Sequence[Phrase]) -> list[str]:
        nouns = list({*column(phrases, "subject"), *column(phrases, "object")} - {""})
        rare = sorted(nouns[place] for place in np.flatnonzero(self._vectors.rows(nouns) < 0).tolist())
        return [f"No vector, so read as any noun: {', '.join(rare[:10])}{', ...' * (len(rare) > 10)}"] * bool(rare)
