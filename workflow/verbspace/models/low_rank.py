"""Fried et al. 2015: each verb is a rank-R tensor in CP form, V(s, o) = R' (P s * Q o).

It is fitted on demand, by L-BFGS from a start seeded by the verb, to the context vectors of its corpus triples.
"""

import zlib
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from scipy.optimize import minimize

from verbspace.models.base import Matrix, Model
from verbspace.models.relational import runs
from verbspace.models.resources import Resources, slot_vectors
from verbspace.phrases import Phrase


def apply_tensor(factors: np.ndarray, subjects: np.ndarray, objects: np.ndarray) -> np.ndarray:
    return np.asarray(((subjects @ factors[0].T) * (objects @ factors[1].T)) @ factors[2])


def cost(
    factors: np.ndarray, subjects: np.ndarray, objects: np.ndarray, targets: np.ndarray, penalty: float
) -> tuple[float, np.ndarray]:
    """Half the squared error plus half the penalised squared norm, and its gradient."""
    left, right = subjects @ factors[0].T, objects @ factors[1].T
    error = (left * right) @ factors[2] - targets
    back = error @ factors[2].T
    gradient = np.stack([(back * right).T @ subjects, (back * left).T @ objects, (left * right).T @ error])
    return float(np.vdot(error, error) + penalty * np.vdot(factors, factors)) / 2, gradient + penalty * factors


def fit_tensor(
    subjects: np.ndarray,
    objects: np.ndarray,
    targets: np.ndarray,
    rank: int,
    penalty: float,
    iterations: int,
    seed: int,
) -> np.ndarray:
    start = np.random.default_rng(seed).normal(0, 0.1, (3, rank, subjects.shape[1]))

    def flat_cost(flat: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = cost(flat.reshape(start.shape).astype(targets.dtype), subjects, objects, targets, penalty)
        return value, gradient.ravel().astype(np.float64)

    found = minimize(
        flat_cost, start.ravel(), jac=True, method="L-BFGS-B", options={"maxiter": iterations, "maxcor": 5}
    )
    return np.asarray(found.x.reshape(start.shape), np.float32)


class LowRank(Model):
    def __init__(self, resources: Resources, rank: int = 20, penalty: float = 0.1, iterations: int = 40) -> None:
        super().__init__(resources)
        self.settings = rank, penalty, iterations
        self.tensor = lru_cache(2000)(self._tensor)

    @cached_property
    def _verb_of_triple(self) -> np.ndarray:
        rows = self.resources.contexts["rows"]
        return np.where(rows[:, 1] >= 0, rows[:, 0], -2)

    def _tensor(self, verb: str) -> np.ndarray | None:
        contexts, vectors = self.resources.contexts, self.resources.vectors
        triples = np.flatnonzero(self._verb_of_triple == vectors.rows([verb])[0])
        if not len(triples):
            return None
        _, subjects, objects = contexts["rows"][triples].T
        targets = contexts["targets"][triples].astype(np.float32)
        return fit_tensor(
            vectors.at(subjects, unit=True),
            vectors.at(objects, unit=True),
            targets,
            *self.settings,
            zlib.crc32(verb.encode()),
        )

    def embed(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        subjects, objects = (slot_vectors(self.resources.vectors, phrases, role) for role in ("subject", "object"))
        composed = np.zeros_like(subjects)
        for verb, places in runs([phrase.verb for phrase in phrases]):
            if (factors := self.tensor(verb)) is not None:
                composed[places] = apply_tensor(factors, subjects[places], objects[places])
        return [composed]
