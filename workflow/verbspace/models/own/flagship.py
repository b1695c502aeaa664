"""This project's model, `verbspace`: two verbs are alike in context when they select the same nouns there.

For each role, over an inventory of frequent nouns n_k, with the kernel K_k(x) = max(0, cos(n_k, x))^sharpness:

    part[k] = PPMI(v, n_k) * K_k(x)
    fit(v, x) = log(1 + smoothed count of x with v, over that expected by chance) - log(1 + v's count) / 2

A pair's `alike` is a weighted mean of four cosines: of the two parts, the summed word vectors, and the implicit
tensor's vectors. Its score is alike^exp(-fit), with the worse fit of each verb to the other's object.
"""

from collections.abc import Sequence
from functools import cached_property, partial

import numpy as np

from verbspace.data.matrices import unpack_rows
from verbspace.data.phrases import ROLES, Phrase, column, is_filled, modified
from verbspace.data.similarity import Matrix, cosines, row_dots
from verbspace.data.space import WordVectors, unit_rows
from verbspace.data.words import Index, from_array, without_particle
from verbspace.io.arrays import Arrays
from verbspace.io.errors import first_few
from verbspace.models import Model, inputs
from verbspace.models.base import Reason
from verbspace.models.edelstein.factorized import coordinate_shares
from verbspace.models.own.evidence import Evidence, Weights
from verbspace.models.own.fitting import centred, noun_tables
from verbspace.models.rows import Rows
from verbspace.models.tensors.implicit import TrainedTensor
from verbspace.settings.base import Count

# So few that their rows stay in the processor's cache.
PAIRS_AT_ONCE = 12


def _by_side(values: np.ndarray) -> np.ndarray:
    """From a value for each left phrase and then each right one, a row for each side."""
    return values.reshape(2, -1)


class Verbspace(Model):
    class Options(Model.Options):
        inventory: Count
        sharpness: float
        verb_weight: float
        subject: float
        words: float
        tensor: float
        fit: float

    options: Options
    vectors = inputs.word_vectors()
    counts = inputs.pair_counts("logical")
    # Fitted once, for all the models that build on it.
    tensor = inputs.Input(TrainedTensor.read, "fitted/none/implicit-tensor.npz")
    in_word_space = True
    has_exact_scores = False
    batch = 1500

    @property
    def weights(self) -> Weights:
        return Weights(self.options.subject, self.options.words, self.options.tensor, self.options.fit)

    def fit(self, phrases: Sequence[Phrase]) -> Arrays:
        return noun_tables(self.counts, centred(self.vectors), self.options.inventory)

    @cached_property
    def _centred(self) -> WordVectors:
        """Already at unit length."""
        return WordVectors(from_array(self.fitted["words"]), self.fitted["vectors"], bool(self.fitted["backs_off"]))

    @cached_property
    def _table_verbs(self) -> Index:
        return Index(from_array(self.fitted["verbs"]))

    @cached_property
    def _inventory(self) -> list[str]:
        return from_array(self.fitted["nouns"])

    @cached_property
    def _kernels(self) -> Rows[tuple[str, str]]:
        inventory = self._centred.of(self._inventory).T.copy()

        def make(nouns: list[tuple[str, str]], out: np.ndarray) -> None:
            np.matmul(self._centred.of_modified(nouns, unit=False, unknown=0), inventory, out=out)
            np.maximum(out, 0, out=out)
            if self.options.sharpness != 1:
                out **= self.options.sharpness
            # An unknown noun could be any noun.
            out[out.max(axis=1, initial=0) == 0] = 1

        return Rows(len(self._inventory), make)

    @cached_property
    def _verb_rows(self) -> dict[str, Rows[str]]:
        """Each verb's row of each fitted table."""

        def make(table: str, verbs: list[str], out: np.ndarray) -> None:
            unpack_rows(self.fitted, table, self._table_verbs.rows(verbs), out)

        tables = [*ROLES, *(f"{role}_counts" for role in ROLES)]
        return {table: Rows(len(self._inventory), partial(make, table)) for table in tables}

    def _verbs(self, phrases: Sequence[Phrase]) -> list[str]:
        """A particle verb that is too rare for the tables falls back on its stem."""
        known = self._table_verbs.row
        return [verb if verb in known else without_particle(verb) for verb in column(phrases, "verb")]

    def _summed(self, phrases: Sequence[Phrase], verbs: Sequence[str]) -> np.ndarray:
        verb_vectors = self._centred.of(verbs, unit=False)
        is_unknown_verb = is_filled(phrases, "verb") & ~verb_vectors.any(axis=1)
        total = np.float32(self.options.verb_weight) * verb_vectors
        for role in ROLES:
            total += self._centred.of_modified(modified(phrases, role), unit=False, unknown=0)
        total[is_unknown_verb | ~total.any(axis=1)] = np.nan
        return unit_rows(total)

    def _totals(self, role: str, verbs: Sequence[str]) -> np.ndarray:
        return np.asarray(self.fitted[f"{role}_totals"][self._table_verbs.rows(verbs)])

    def _noun_fit(
        self, role: str, counts: np.ndarray, totals: np.ndarray, kernels: np.ndarray, power: float
    ) -> np.ndarray:
        nearness = kernels * kernels
        by_chance = np.vecdot(nearness, self.fitted[f"{role}_chance"]) + 1e-20
        return np.asarray(np.log1p(np.vecdot(nearness, counts) / by_chance) - power * np.log1p(totals))

    def _role_evidence(self, role: str, both: Sequence[Phrase], verbs: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The parts' cosine and, for objects, the worse fit. `both` is the left phrases, then the right ones."""
        ppmi = self._verb_rows[role]
        counts = self._verb_rows["object_counts"]
        noun_places = _by_side(self._kernels.places(modified(both, role)))
        verb_places = _by_side(ppmi.places(verbs))
        other_verb_places = _by_side(counts.places(verbs))[::-1]
        other_verb_totals = _by_side(self._totals("object", verbs))[::-1]

        alike = np.full(len(both) // 2, np.nan)
        fits = np.full(len(both) // 2, np.nan)
        complete = np.flatnonzero(_by_side(is_filled(both, role) & is_filled(both, "verb")).all(axis=0))
        for start in range(0, len(complete), PAIRS_AT_ONCE):
            pairs = complete[start : start + PAIRS_AT_ONCE]
            parts = self._kernels.rows[noun_places[:, pairs]]
            if role == "object":
                other_counts = counts.rows[other_verb_places[:, pairs]]
                fits[pairs] = self._noun_fit(role, other_counts, other_verb_totals[:, pairs], parts, 0.5).min(axis=0)
            parts *= ppmi.rows[verb_places[:, pairs]]
            lengths = np.sqrt(np.vecdot(parts, parts))
            alike[pairs] = np.vecdot(parts[0], parts[1]) / (lengths.prod(axis=0) + 1e-30)
        return alike, fits

    def evidence(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> Evidence:
        both = [*left, *right]
        verbs = self._verbs(both)
        subjects_alike, _ = self._role_evidence("subject", both, verbs)
        objects_alike, fits = self._role_evidence("object", both, verbs)
        words_alike = row_dots(*np.split(self._summed(both, verbs), 2))
        tensors_alike = cosines(*np.split(self.tensor.compose(both), 2))
        tensors_alike[is_filled(left, "subject") != is_filled(right, "subject")] = np.nan
        return Evidence(subjects_alike, objects_alike, words_alike, tensors_alike, fits)

    def compare(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        return self.evidence(left, right).score(self.weights)

    def _role_part(self, phrases: Sequence[Phrase], role: str) -> np.ndarray:
        part = unit_rows(self._kernels[modified(phrases, role)] * self._verb_rows[role][self._verbs(phrases)])
        part[~is_filled(phrases, role)] = 0
        return part

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        """Scaled so that the cosine of the joined parts ranks pairs as `alike` does. Fit has no vector."""
        weights = self.weights
        return [
            self._role_part(phrases, "subject") * weights.subject**0.5,
            self._role_part(phrases, "object"),
            self._summed(phrases, self._verbs(phrases)) * (weights.words / 2) ** 0.5,
            unit_rows(np.nan_to_num(self.tensor.compose(phrases))) * (weights.tensor / 2) ** 0.5,
        ]

    def plausibility(self, phrase: Phrase) -> float:
        """The sum over roles of a smoothed log P(noun | verb) / P(noun)."""
        verbs = self._verbs([phrase])
        roles = [role for role in ROLES if getattr(phrase, role)]
        if verbs[0] not in self._table_verbs or any(getattr(phrase, role) not in self._centred for role in roles):
            return np.nan
        total = 0.0
        for role in roles:
            counts = self._verb_rows[f"{role}_counts"][verbs]
            kernels = self._kernels[modified([phrase], role)]
            total += float(self._noun_fit(role, counts, self._totals(role, verbs), kernels, power=1)[0])
        return total

    def explain(self, left: Phrase, right: Phrase, top: int) -> list[Reason]:
        evidence = self.evidence([left], [right])._asdict()
        reasons = [Reason("evidence", name, float(value)) for name, (value,) in evidence.items() if np.isfinite(value)]
        parts = {f"{role} noun": self._role_part([left, right], role) for role in ROLES}
        return reasons + coordinate_shares(parts, self._inventory, top)

    def remarks(self, phrases: Sequence[Phrase]) -> list[str]:
        nouns = sorted({noun for role in ROLES for noun in column(phrases, role) if noun})
        rare = [noun for noun, row in zip(nouns, self._centred.rows(nouns).tolist(), strict=True) if row < 0]
        return [f"No vector, so read as any noun: {first_few(rare)}"] if rare else []
