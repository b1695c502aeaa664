"""The learned models of Tsubaki et al.'s Table 6, applied to verb and object, then to subject and that result.

    fulladd  W1 u + W2 x        lexfunc  A_u x        fulllex  tanh(W1 A_u x + W2 A_x u)

Each is a ridge regression on phrase context vectors. A word's matrix is a shared one plus a penalised
difference D, so a rare word falls back on the shared one. D is the sum of (residual x input) over the
word's phrases, divided by the penalty: the fit stores residuals, and D is applied on demand, never built.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from verbspace.models.base import Matrix, Model
from verbspace.models.resources import Resources, is_filled, slot_vectors
from verbspace.phrases import Phrase, column
from verbspace.vectors.space import unit_rows

ROUNDS = 3
SHARED_PENALTY = 1e-3


class Inputs(NamedTuple):
    """For each phrase, its two vectors, and the number of the word whose matrix each side owns."""

    first: np.ndarray
    second: np.ndarray
    first_word: np.ndarray
    second_word: np.ndarray


def _groups(wanted: np.ndarray, known: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """For each word that both arrays have, its places in each."""
    words = np.intersect1d(wanted, known)
    sides = []
    for ids in (wanted, known):
        order = np.argsort(ids, kind="stable")
        spans = zip(np.searchsorted(ids[order], words), np.searchsorted(ids[order], words, "right"), strict=True)
        sides.append([order[start:end] for start, end in spans])
    return zip(*sides, strict=True)


def _ridge_dual(x: np.ndarray, targets: np.ndarray, penalty: float) -> np.ndarray:
    """(X X' + penalty I)^-1 targets, through whichever of X X' and X' X is smaller.

    scikit-learn's checks would cost more than the solve, for tens of thousands of small words.
    """
    if len(x) <= x.shape[1]:
        return np.asarray(np.linalg.solve(x @ x.T + penalty * np.eye(len(x), dtype=x.dtype), targets))
    matrix = np.linalg.solve(x.T @ x + penalty * np.eye(x.shape[1], dtype=x.dtype), x.T @ targets)
    return np.asarray((targets - x @ matrix) / penalty)


class Step:
    """One application of a model, with the examples that it is fitted to."""

    def __init__(self, kind: str, examples: Inputs) -> None:
        self.kind, self.examples = kind, examples

    def _features(self, inputs: Inputs) -> np.ndarray:
        return inputs.second if self.kind == "lexfunc" else np.hstack([inputs.first, inputs.second])

    def _sides(self, inputs: Inputs) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each side that has matrices of its own: its words, and the vectors that they act on."""
        both = [(inputs.first_word, inputs.second), (inputs.second_word, inputs.first)]
        return both[: ("fulladd", "lexfunc", "fulllex").index(self.kind)]

    def fit(self, targets: np.ndarray, penalty: float) -> tuple[np.ndarray, np.ndarray]:
        """The shared matrices, and each side's dual coefficients. The two sides are fitted in turn."""
        from sklearn.linear_model import ridge_regression

        residuals = np.arctanh(np.clip(targets, -0.99, 0.99)) if self.kind == "fulllex" else targets.copy()
        features, sides = self._features(self.examples), self._sides(self.examples)
        shared = ridge_regression(features, residuals, SHARED_PENALTY if sides else penalty, solver="cholesky")
        shared = shared.T.reshape(features.shape[1], -1)
        residuals -= features @ shared
        del features
        duals = np.zeros((len(sides), *residuals.shape), np.float32)
        for _ in range(ROUNDS if len(sides) > 1 else 1):
            for dual, (words, vectors) in zip(duals, sides, strict=True):
                for rows, _rows in _groups(words, words):
                    x = vectors[rows]
                    dual[rows] = own = _ridge_dual(
                        x, residuals[rows] + np.linalg.multi_dot([x, x.T, dual[rows]]), penalty
                    )
                    residuals[rows] = penalty * own
        return shared, duals

    def predict(self, inputs: Inputs, shared: np.ndarray, duals: np.ndarray) -> np.ndarray:
        linear = self._features(inputs) @ shared
        for dual, (words, vectors), (known, seen) in zip(
            duals, self._sides(inputs), self._sides(self.examples), strict=True
        ):
            for rows, examples in _groups(words, known):
                linear[rows] += np.linalg.multi_dot([vectors[rows], seen[examples].T, dual[examples]])
        return unit_rows(np.tanh(linear) if self.kind == "fulllex" else linear)


class Regression(Model):
    def __init__(
        self, resources: Resources, kind: Literal["fulladd", "lexfunc", "fulllex"], penalty: float = 1
    ) -> None:
        super().__init__(resources)
        self.kind, self.penalty = kind, penalty

    def _inner(self, has_subject: bool) -> tuple[np.ndarray, Inputs]:
        """The corpus phrases with or without a subject, and their verbs and objects."""
        rows, unit = self.resources.contexts["rows"], self.resources.vectors.unit
        phrases = np.flatnonzero((rows[:, 1] >= 0) == has_subject)
        verbs, _, objects = rows[phrases].T
        return phrases, Inputs(unit[verbs], unit[objects], verbs, objects)

    def _outer(self, results: np.ndarray) -> Inputs:
        rows = self.resources.contexts["rows"]
        verbs, subjects, _ = rows[rows[:, 1] >= 0].T
        return Inputs(self.resources.vectors.unit[subjects], results, subjects, verbs)

    def fit(self, phrases: Sequence[Phrase]) -> dict[str, np.ndarray]:
        targets = self.resources.contexts["targets"]
        pairs, examples = self._inner(has_subject=False)
        inner = Step(self.kind, examples)
        shared, dual = inner.fit(targets[pairs].astype(np.float32), self.penalty)
        triples, inputs = self._inner(has_subject=True)
        results = inner.predict(inputs, shared, dual)
        fitted = {"inner.shared": shared, "inner.dual": dual.astype(np.float16)}
        del inner, examples, inputs, dual
        shared, dual = Step(self.kind, self._outer(results)).fit(targets[triples].astype(np.float32), self.penalty)
        stored_results = results[: len(results) * len(dual)].astype(np.float16)
        return fitted | {"outer.shared": shared, "outer.dual": dual.astype(np.float16), "results": stored_results}

    @cached_property
    def _steps(self) -> tuple[Step, Step]:
        return Step(self.kind, self._inner(has_subject=False)[1]), Step(
            self.kind, self._outer(self.resources.fitted["results"])
        )

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        vectors, fitted, (inner, outer) = self.resources.vectors, self.resources.fitted, self._steps
        slots = ("subject", "verb", "object")
        s, v, o = (slot_vectors(vectors, phrases, slot) for slot in slots)
        subjects, verbs, objects = (vectors.rows(column(phrases, slot)) for slot in slots)
        results = inner.predict(Inputs(v, o, verbs, objects), fitted["inner.shared"], fitted["inner.dual"])
        sentences = outer.predict(Inputs(s, results, subjects, verbs), fitted["outer.shared"], fitted["outer.dual"])
        composed = np.where(is_filled(phrases, "subject")[:, None], sentences, results)
        # In LexFunc a verb with no phrases would leave no trace at all.
        has_function = np.isin(verbs, inner.examples.first_word) | (self.kind != "lexfunc")
        return [composed * (has_function & is_filled(phrases, "object"))[:, None]]
