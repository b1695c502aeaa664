"""The learned models of Tsubaki et al.'s Table 6, applied to verb and object, then to subject and that result.

    fulladd  W1 u + W2 x        lexfunc  A_u x        fulllex  tanh(W1 A_u x + W2 A_x u)

Each is a ridge regression on phrase context vectors. A word's matrix is a shared one plus a penalised
difference D, so a rare word falls back on the shared one. D is the sum of (residual x input) over the
word's phrases, divided by the penalty: the fit stores residuals, and D is applied on demand, never built.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import Field

from verbspace.data.phrases import SLOTS, Phrase, column, is_filled
from verbspace.data.space import unit_rows
from verbspace.io.arrays import Arrays
from verbspace.models import Model, inputs
from verbspace.models.places import places_of

ROUNDS = 3
SHARED_PENALTY = 1e-3


class Operands(NamedTuple):
    """For each phrase, its two vectors, and the number of the word whose matrix each side owns."""

    first: np.ndarray
    second: np.ndarray
    first_word: np.ndarray
    second_word: np.ndarray


class Side(NamedTuple):
    """The words that own matrices, and the vectors that those act on."""

    words: np.ndarray
    vectors: np.ndarray


def _ridge_dual(x: np.ndarray, targets: np.ndarray, penalty: float) -> np.ndarray:
    """(X X' + penalty I)^-1 targets, through whichever of X X' and X' X is smaller.

    scikit-learn's checks would cost more than the solve, for tens of thousands of small words.
    """
    count, size = x.shape
    if count <= size:
        return np.asarray(np.linalg.solve(x @ x.T + penalty * np.eye(count, dtype=x.dtype), targets))
    matrix = np.linalg.solve(x.T @ x + penalty * np.eye(size, dtype=x.dtype), x.T @ targets)
    return np.asarray((targets - x @ matrix) / penalty)


class Step:
    """One application of a model, with the examples that it is fitted to."""

    def __init__(self, kind: str, examples: Operands) -> None:
        self.kind = kind
        self.examples = examples

    def _features(self, operands: Operands) -> np.ndarray:
        return operands.second if self.kind == "lexfunc" else np.hstack([operands.first, operands.second])

    def _sides(self, operands: Operands) -> list[Side]:
        first = Side(operands.first_word, operands.second)
        second = Side(operands.second_word, operands.first)
        sides: dict[str, list[Side]] = {"fulladd": [], "lexfunc": [first], "fulllex": [first, second]}
        return sides[self.kind]

    def fit(self, targets: np.ndarray, penalty: float) -> tuple[np.ndarray, np.ndarray]:
        """The shared matrices, and each side's dual coefficients. The two sides are fitted in turn."""
        from sklearn.linear_model import ridge_regression

        residuals = np.arctanh(np.clip(targets, -0.99, 0.99)) if self.kind == "fulllex" else targets.copy()
        features = self._features(self.examples)
        sides = self._sides(self.examples)
        shared = ridge_regression(features, residuals, SHARED_PENALTY if sides else penalty, solver="cholesky")
        shared = shared.T.reshape(features.shape[1], -1)
        residuals -= features @ shared
        del features

        duals = np.zeros((len(sides), *residuals.shape), np.float32)
        for _ in range(ROUNDS if len(sides) > 1 else 1):
            for dual, side in zip(duals, sides, strict=True):
                for rows in places_of(np.unique(side.words), side.words):
                    x = side.vectors[rows]
                    explained_so_far = np.linalg.multi_dot([x, x.T, dual[rows]])
                    solved = _ridge_dual(x, residuals[rows] + explained_so_far, penalty)
                    dual[rows] = solved
                    residuals[rows] = penalty * solved
        return shared, duals

    def predict(self, operands: Operands, shared: np.ndarray, duals: np.ndarray) -> np.ndarray:
        linear = self._features(operands) @ shared
        for dual, asked, seen in zip(duals, self._sides(operands), self._sides(self.examples), strict=True):
            words = np.intersect1d(asked.words, seen.words)
            for rows, examples in zip(places_of(words, asked.words), places_of(words, seen.words), strict=True):
                linear[rows] += np.linalg.multi_dot([asked.vectors[rows], seen.vectors[examples].T, dual[examples]])
        return unit_rows(np.tanh(linear) if self.kind == "fulllex" else linear)


class Regression(Model):
    class Options(Model.Options):
        kind: Literal["fulladd", "lexfunc", "fulllex"]
        penalty: Annotated[float, Field(gt=0)] = 1

    options: Options
    vectors = inputs.word_vectors()
    contexts = inputs.phrase_contexts()

    def _common_phrases(self, have_subjects: bool) -> np.ndarray:
        """Their places. Format version 1 stored no others."""
        is_common = self.contexts.get("is_common", True)
        return np.flatnonzero(is_common & ((self.contexts["rows"][:, 1] >= 0) == have_subjects))

    @cached_property
    def _pairs(self) -> np.ndarray:
        return self._common_phrases(have_subjects=False)

    @cached_property
    def _triples(self) -> np.ndarray:
        return self._common_phrases(have_subjects=True)

    def _verbs_and_objects(self, places: np.ndarray) -> Operands:
        """Of some of the corpus phrases."""
        verbs, _, objects = self.contexts["rows"][places].T
        return Operands(self.vectors.unit[verbs], self.vectors.unit[objects], verbs, objects)

    def _inner_step(self) -> Step:
        return Step(self.options.kind, self._verbs_and_objects(self._pairs))

    def _outer_step(self, inner_results: np.ndarray) -> Step:
        verbs, subjects, _ = self.contexts["rows"][self._triples].T
        return Step(self.options.kind, Operands(self.vectors.unit[subjects], inner_results, subjects, verbs))

    def _targets(self, places: np.ndarray) -> np.ndarray:
        return np.asarray(self.contexts["targets"][places], np.float32)

    def _fit_inner(self) -> tuple[Arrays, np.ndarray]:
        """The inner step's arrays, and its results for the corpus triples."""
        step = self._inner_step()
        shared, duals = step.fit(self._targets(self._pairs), self.options.penalty)
        results = step.predict(self._verbs_and_objects(self._triples), shared, duals)
        return {"inner.shared": shared, "inner.dual": duals.astype(np.float16)}, results

    def fit(self, phrases: Sequence[Phrase]) -> Arrays:
        fitted, results = self._fit_inner()
        shared, duals = self._outer_step(results).fit(self._targets(self._triples), self.options.penalty)
        # Only the words' own matrices are made from the results.
        needed_results = results if len(duals) else results[:0]
        fitted["outer.shared"] = shared
        fitted["outer.dual"] = duals.astype(np.float16)
        fitted["results"] = needed_results.astype(np.float16)
        return fitted

    @cached_property
    def _steps(self) -> tuple[Step, Step]:
        return self._inner_step(), self._outer_step(self.fitted["results"])

    def embed(self, phrases: Sequence[Phrase]) -> np.ndarray:
        inner, outer = self._steps
        fitted = self.fitted
        s, v, o = (self.vectors.of_slot(phrases, slot) for slot in SLOTS)
        subjects, verbs, objects = (self.vectors.rows(column(phrases, slot)) for slot in SLOTS)
        results = inner.predict(Operands(v, o, verbs, objects), fitted["inner.shared"], fitted["inner.dual"])
        sentences = outer.predict(Operands(s, results, subjects, verbs), fitted["outer.shared"], fitted["outer.dual"])
        composed = np.where(is_filled(phrases, "subject")[:, None], sentences, results)
        composed[~is_filled(phrases, "object")] = 0
        if self.options.kind == "lexfunc":
            # A verb with no phrases would leave no trace at all.
            composed[~np.isin(verbs, inner.examples.first_word)] = 0
        return composed
