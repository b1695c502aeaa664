"""Fried et al. 2015: each verb is a rank-R tensor in CP form, V(s, o) = R' (P s * Q o).

It is fitted on demand, by L-BFGS from a start seeded by the verb, to the context vectors of its corpus triples.
"""

import zlib
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

import numpy as np
import scipy

from verbspace.data.phrases import Phrase, column
from verbspace.models import Model, inputs
from verbspace.models.places import places_by_key, places_of
from verbspace.settings.base import Count

CACHED_TENSORS = 2000
# A verb with this many triples has the `penalty` as it is given.
USUAL_TRIPLES = 1000


def apply_tensor(factors: np.ndarray, subjects: np.ndarray, objects: np.ndarray) -> np.ndarray:
    p, q, r = factors
    return np.asarray(((subjects @ p.T) * (objects @ q.T)) @ r)


def cost(
    factors: np.ndarray, subjects: np.ndarray, objects: np.ndarray, targets: np.ndarray, penalty: float
) -> tuple[float, np.ndarray]:
    """Half the squared error plus half the penalised squared norm, and its gradient."""
    p, q, r = factors
    left = subjects @ p.T
    right = objects @ q.T
    error = (left * right) @ r - targets
    back = error @ r.T
    gradient = np.stack([(back * right).T @ subjects, (back * left).T @ objects, (left * right).T @ error])
    value = float(np.vdot(error, error) + penalty * np.vdot(factors, factors)) / 2
    return value, gradient + penalty * factors


class LowRank(Model):
    class Options(Model.Options):
        rank: Count = 20
        penalty: float = 0.1
        # The power of a verb's number of triples that its penalty grows by. A fixed one leaves a rare verb no ranks.
        penalty_growth: float = 0
        iterations: Count = 40

    options: Options
    vectors = inputs.word_vectors()
    contexts = inputs.phrase_contexts()

    @cached_property
    def tensor(self) -> Callable[[str], np.ndarray | None]:
        """None for a verb with no triples."""
        return lru_cache(CACHED_TENSORS)(self._fit_verb)

    @cached_property
    def _places_of_verb(self) -> dict[int, np.ndarray]:
        """Of the contexts that have a subject, by their verb's row in the vectors."""
        verbs, subjects, _ = self.contexts["rows"].T
        distinct = np.unique(verbs[subjects >= 0])
        return dict(zip(distinct.tolist(), places_of(distinct, np.where(subjects >= 0, verbs, -1)), strict=True))

    def _fit_verb(self, verb: str) -> np.ndarray | None:
        places = self._places_of_verb.get(self.vectors.rows([verb])[0])
        if places is None:
            return None
        _, subject_rows, object_rows = self.contexts["rows"][places].T
        subjects = self.vectors.at(subject_rows, unit=True)
        objects = self.vectors.at(object_rows, unit=True)
        targets = self.contexts["targets"][places].astype(np.float32)
        shape = 3, self.options.rank, self.vectors.dimensions
        penalty = self.options.penalty * (len(places) / USUAL_TRIPLES) ** self.options.penalty_growth

        def flat_cost(flat: np.ndarray) -> tuple[float, np.ndarray]:
            factors = flat.reshape(shape).astype(np.float32)
            value, gradient = cost(factors, subjects, objects, targets, penalty)
            return value, gradient.ravel().astype(np.float64)

        start = np.random.default_rng(zlib.crc32(verb.encode())).normal(0, 0.1, shape)
        limits = {"maxiter": self.options.iterations, "maxcor": 5}
        best = scipy.optimize.minimize(flat_cost, start.ravel(), jac=True, method="L-BFGS-B", options=limits)
        return np.asarray(best.x.reshape(shape), np.float32)

    def embed(self, phrases: Sequence[Phrase]) -> np.ndarray:
        subjects = self.vectors.of_slot(phrases, "subject")
        objects = self.vectors.of_slot(phrases, "object")
        composed = np.zeros_like(subjects)
        for verb, places in places_by_key(column(phrases, "verb")).items():
            if (factors := self.tensor(verb)) is not None:
                composed[places] = apply_tensor(factors, subjects[places], objects[places])
        return composed
