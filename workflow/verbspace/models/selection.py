"""This project's model, `verbspace`: two verbs are alike in context when they select the same nouns there.

For each role, over an inventory of frequent nouns n_k, with the kernel K_k(x) = max(0, cos(n_k, x))^sharpness:

    part[k] = PPMI(v, n_k) * K_k(x)
    fit(v, x) = log(1 + smoothed count of x with v, over that expected by chance) - log(1 + v's count) / 2

A pair's `alike` is a weighted mean of four cosines: of the two parts, the summed word vectors, and the implicit
tensor's vectors. Its score is alike^exp(-fit), with the worse fit of each verb to the other's object.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import batched
from typing import Any, NamedTuple

import numpy as np

from verbspace.counts.matrices import VerbNounTables
from verbspace.models.base import Matrix, Model
from verbspace.models.factorized import ROLES, coordinate_shares
from verbspace.models.implicit_tensor import ImplicitTensor
from verbspace.models.resources import Resources, is_filled, modified_vectors, slot_vectors
from verbspace.models.rows import Rows
from verbspace.models.selection_fitting import centred, noun_tables
from verbspace.phrases import Phrase, column, modified
from verbspace.vectors.space import WordVectors, unit_rows
from verbspace.words import VERB_MARK, from_array

# The left phrases' words, and the right ones'.
type Sides = Sequence[Sequence[Any]]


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
        cosines = np.array([self.subject, self.object, (1 + self.words) / 2, (1 + self.tensor) / 2])
        shares = np.array([weights.subject, 1, weights.words, weights.tensor])[:, None] * np.isfinite(cosines)
        with np.errstate(invalid="ignore"):
            alike = np.clip((shares * np.nan_to_num(cosines)).sum(axis=0) / shares.sum(axis=0), 0, 1)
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

        def make(nouns: list[tuple[str, str]]) -> np.ndarray:
            vectors = modified_vectors(self._vectors, nouns)
            kernel = np.maximum(np.nan_to_num(vectors) @ inventory, 0) ** np.float32(self.sharpness)
            # An unknown noun could be any noun.
            kernel[~kernel.any(axis=1)] = 1
            return np.asarray(kernel)

        return Rows(inventory.shape[1], make)

    @cached_property
    def _verb_rows(self) -> dict[str, Rows]:
        def rows(name: str) -> Rows:
            return Rows(len(self._tables.nouns), lambda verbs: self._tables.of_verbs(name, verbs).toarray())

        return {name: rows(name) for name in self._tables.tables}

    def _verbs(self, phrases: Sequence[Phrase]) -> list[str]:
        """A particle verb that is too rare for the tables falls back on its stem."""
        known = self._tables.verbs.row
        return [
            v if v in known else v.partition("_")[0] + VERB_MARK * ("_" in v and v.endswith(VERB_MARK))
            for v in column(phrases, "verb")
        ]

    def _summed(self, phrases: Sequence[Phrase], verbs: Sequence[str]) -> np.ndarray:
        verb = self._vectors.of(verbs)
        verb[is_filled(phrases, "verb") & ~verb.any(axis=1)] = np.nan
        nouns = sum(np.nan_to_num(slot_vectors(self._vectors, phrases, role)) for role in ROLES)
        total = nouns + np.float32(self.verb_weight) * verb
        return np.asarray(np.where(total.any(axis=1, keepdims=True), unit_rows(total), np.nan))

    def _fit(self, role: str, verbs: Sequence[str], kernel: np.ndarray, frequency_power: float = 0.5) -> np.ndarray:
        near, fitted = kernel * kernel, self.resources.fitted
        smoothed = np.vecdot(near, self._verb_rows[f"{role}_counts"][verbs]) / (
            np.vecdot(near, fitted[f"{role}_chance"]) + 1e-20
        )
        return np.asarray(
            np.log1p(smoothed) - frequency_power * np.log1p(fitted[f"{role}_totals"][self._tables.verbs.rows(verbs)])
        )

    def _part_cosines(self, role: str, nouns: Sides, verbs: Sides) -> np.ndarray:
        first, second = (
            self._kernel[noun] * self._verb_rows[role][verb] for noun, verb in zip(nouns, verbs, strict=True)
        )
        lengths = np.sqrt(np.vecdot(first, first)) * np.sqrt(np.vecdot(second, second))
        return np.asarray(np.vecdot(first, second) / (lengths + 1e-30))

    def _worse_fit(self, role: str, nouns: Sides, verbs: Sides) -> np.ndarray:
        return np.min(
            [self._fit(role, verb, self._kernel[noun]) for noun, verb in zip(nouns, verbs[::-1], strict=True)], axis=0
        )

    def evidence(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> Evidence:
        verbs = self._verbs(left), self._verbs(right)
        found = {"words": np.vecdot(self._summed(left, verbs[0]), self._summed(right, verbs[1]))}
        has_same_slots = is_filled(left, "subject") == is_filled(right, "subject")
        found["tensor"] = np.where(has_same_slots, self._tensor.compare(left, right), np.nan)
        self._kernel.places([noun for side in (left, right) for role in ROLES for noun in modified(side, role)])
        for name, role, measure in (
            ("subject", "subject", self._part_cosines),
            ("object", "object", self._part_cosines),
            ("fit", "object", self._worse_fit),
        ):
            self._verb_rows[f"{role}_counts" if name == "fit" else role].places(verbs[0] + verbs[1])
            nouns, found[name] = (modified(left, role), modified(right, role)), np.full(len(left), np.nan)
            is_shared = np.all([is_filled(side, slot) for side in (left, right) for slot in (role, "verb")], axis=0)
            # A few pairs at a time, so that their rows stay in the processor's cache.
            for some in batched(np.flatnonzero(is_shared).tolist(), 16):
                some_nouns, some_verbs = ([[side[i] for i in some] for side in sides] for sides in (nouns, verbs))
                found[name][list(some)] = measure(role, some_nouns, some_verbs)
        return Evidence(**{name: values.astype(np.float64) for name, values in found.items()})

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
        return float(
            sum(self._fit(role, verbs, self._kernel[modified([phrase], role)], frequency_power=1)[0] for role in roles)
        )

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
        nouns = sorted({noun for role in ROLES for noun in column(phrases, role) if noun})
        rare = [noun for noun, row in zip(nouns, self._vectors.rows(nouns), strict=True) if row < 0]
        return [f"No vector, so read as any noun: {', '.join(rare[:10])}{', ...' * (len(rare) > 10)}"] * bool(rare)
