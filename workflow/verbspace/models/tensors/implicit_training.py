"""Training for the implicit tensor, until its cost on held-out triples levels off.

The start, the AdaGrad history and the corruptions follow the authors' own program.
"""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from verbspace.data.convergence import Convergence
from verbspace.data.matrices import Transitive
from verbspace.data.words import to_array
from verbspace.io.arrays import Arrays
from verbspace.models.tensors.implicit_kernel import learn, triple_cost
from verbspace.models.tensors.implicit_tuples import (
    PREPOSITIONS,
    TRIPLE,
    Corrupter,
    adjunct_tuples,
    kept_share,
    keys,
    triple_tuples,
)

# An epoch is a pass over the tuples, but a small corpus needs several to leave its start near zero.
MIN_EPOCH_TUPLES = 100_000
MAX_EPOCH_TUPLES = 20_000_000
MAX_EPOCH_PASSES = 10
TUPLES_AT_ONCE = 500_000
HELD_OUT_EVERY = 100
MAX_HELD_OUT = 50_000
FIRST_SQUARES = 1.0
PATIENCE = 3
# Of a triple and its three corruptions, each at even odds.
CHANCE_COST = 4 * np.log(2)


def _is_held_out(tuples: np.ndarray) -> np.ndarray:
    """By triple, so that neither a repeat nor an adjunct gives one away."""
    return np.asarray(keys(tuples[:, TRIPLE]) % np.uint64(HELD_OUT_EVERY) == 0)


def _epoch(
    kinds: Sequence[tuple[np.ndarray, Corrupter]], random: np.random.Generator
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Shuffled tuples with their corruptions, in batches."""
    total = sum(len(tuples) for tuples, _ in kinds)
    size = min(max(total, MIN_EPOCH_TUPLES), MAX_EPOCH_TUPLES, MAX_EPOCH_PASSES * total)
    batches = -(-size // TUPLES_AT_ONCE)
    orders = [np.resize(random.permutation(len(tuples)), size * len(tuples) // total) for tuples, _ in kinds]
    for batch in range(batches):
        true, corrupt = [], []
        for (tuples, corrupter), order in zip(kinds, orders, strict=True):
            true.append(tuples[order[batch::batches]])
            corrupt.append(corrupter.corruptions(true[-1], random))
        mixed = random.permutation(sum(map(len, true)))
        yield np.concatenate(true)[mixed], np.concatenate(corrupt)[mixed]


def train(triples: Transitive, adjuncts: Path | None, dimensions: int, epochs: int, rate: float, seed: int) -> Arrays:
    vocabulary, plain = triple_tuples(triples)
    verbs, nouns = vocabulary
    if not len(plain):
        zeros = np.zeros((1, dimensions, dimensions), np.float32)
        return {"verbs": to_array([]), "nouns": to_array(["_"]), "vectors": zeros[:, 0], "matrices": zeros}
    random = np.random.default_rng(seed)
    all_tuples = [plain, adjunct_tuples(adjuncts, vocabulary, kept_share(triples))] if adjuncts else [plain]
    held_out = plain[_is_held_out(plain)]
    if 0 < len(held_out) < len(plain) // 10:
        all_tuples = [tuples[~_is_held_out(tuples)] for tuples in all_tuples]
    else:
        # A handful of triples can spare none.
        held_out = plain
    held_out = random.permutation(held_out)[:MAX_HELD_OUT]
    kinds = [(tuples, Corrupter(tuples)) for tuples in all_tuples if len(tuples)]
    held_out_corruptions = kinds[0][1].corruptions(held_out, random)

    vectors = random.normal(0, 1 / dimensions, (len(nouns) + 1, dimensions)).astype(np.float32)
    matrix_shape = len(verbs) + PREPOSITIONS, dimensions, dimensions
    matrices = random.standard_normal(matrix_shape, np.float32) / dimensions**2
    vector_squares = np.full(len(vectors), FIRST_SQUARES)
    matrix_squares = np.full(len(matrices), FIRST_SQUARES)
    # An absent subject is all ones, and an endless history keeps it so.
    vectors[-1] = 1
    vector_squares[-1] = np.inf

    convergence = Convergence(CHANCE_COST, epochs, PATIENCE)
    while not convergence.is_over:
        before_epoch = vectors.copy(), matrices.copy()
        for true, corrupt in _epoch(kinds, random):
            learn(true, corrupt, vectors, matrices, vector_squares, matrix_squares, rate * convergence.rate_share)
        convergence.record(triple_cost(held_out, held_out_corruptions, vectors, matrices))
        print(f"Implicit tensor: {convergence.progress}", file=sys.stderr)
    if convergence.has_overfitted:
        vectors, matrices = before_epoch
    return {
        "verbs": to_array(verbs),
        "nouns": to_array(nouns),
        "vectors": vectors[:-1],
        "matrices": matrices[: len(verbs)],
        "held_out_costs": np.array(convergence.costs),
    }
