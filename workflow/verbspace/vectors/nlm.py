"""Collobert and Weston's ranking network (Tsubaki et al.'s equations 2 and 3):

    score(x) = s . tanh(W x + b)        J = max(0, 1 - score(x) + score(x_corrupt))

It is trained in minibatches with AdaGrad, in rounds, until its SimLex-999 score levels off. One last bit can
tip a hinge, and the whole run then goes another way, so no product here goes through BLAS.
"""

import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from verbspace.data.kernels import dot, kernel, product
from verbspace.data.similarity import filled, spearman
from verbspace.data.space import WordVectors
from verbspace.data.words import Spelling
from verbspace.io.errors import InputError
from verbspace.settings.vectors import Nlm
from verbspace.vectors.simlex import simlex_pairs, word_cosines
from verbspace.vectors.stream import Stream
from verbspace.vectors.windows import Spool

BATCH = 512
MIN_GAIN = 0.003
MAX_PASSES_A_ROUND = 3
DENSE_RATE = 0.1
MIN_SIMLEX_COVERAGE = 0.5


class Network(NamedTuple):
    words: np.ndarray
    weights: np.ndarray
    bias: np.ndarray
    scorer: np.ndarray


def gradients(
    network: Network, windows: np.ndarray, random_words: np.ndarray, place: int
) -> tuple[float, np.ndarray, Network]:
    """The summed cost, the word numbers that it touches, and its gradient with a `words` row for each of those."""
    size = network.words.shape[1]
    at_place = network.weights[place * size : (place + 1) * size]
    x = network.words[windows].reshape(len(windows), -1)
    swap = network.words[random_words] - x[:, place * size : (place + 1) * size]
    before = product(x, network.weights) + network.bias
    true = np.tanh(before)
    corrupt = np.tanh(before + product(swap, at_place))
    costs = 1 + ((corrupt - true) * network.scorer).sum(axis=1)
    active = np.flatnonzero(costs > 0)
    true, corrupt = true[active], corrupt[active]

    d_corrupt = network.scorer * (1 - corrupt * corrupt)
    d_both = d_corrupt - network.scorer * (1 - true * true)
    d_weights = product(x[active].T, d_both)
    d_weights[place * size : (place + 1) * size] += product(swap[active].T, d_corrupt)
    d_x = product(d_both, network.weights.T).reshape(-1, windows.shape[1], size)
    d_random = product(d_corrupt, at_place.T)
    d_x[:, place] -= d_random
    touched = np.append(windows[active], random_words[active])
    d_words = np.concatenate([d_x.reshape(-1, size), d_random])
    return float(costs[active].sum()), touched, Network(d_words, d_weights, d_both.sum(0), (corrupt - true).sum(0))


@kernel
def _step_words(words: np.ndarray, squares: np.ndarray, touched: np.ndarray, gradient: np.ndarray, rate: float) -> None:
    for row, word in enumerate(touched):
        squares[word] += dot(gradient[row], gradient[row]) / words.shape[1]
        step = np.float32(rate / np.sqrt(squares[word]))
        for i in range(words.shape[1]):
            words[word, i] -= step * gradient[row, i]


def _batches(spool: Spool, keep: np.ndarray, window: int, random: np.random.Generator) -> Iterator[np.ndarray]:
    """Shuffled windows within sentences, without end. Frequent words are thinned as in word2vec."""
    while True:
        found = 0
        for number in random.permutation(len(spool)):
            ids = spool.batch(number)
            ids = ids[(ids < 0) | (random.random(len(ids)) < keep[ids])]
            if len(ids) >= window:
                windows = np.lib.stride_tricks.sliding_window_view(ids, window)
                windows = windows[random.permutation(np.flatnonzero(windows.min(axis=1) >= 0))]
                found += len(windows)
                yield from (windows[start : start + BATCH] for start in range(0, len(windows), BATCH))
        if not found:
            raise InputError(f"The corpus is too small for the NLM: no sentence keeps {window} words")


def _initial_network(words: int, settings: Nlm, random: np.random.Generator) -> Network:
    def uniform(scale: float, *shape: int) -> np.ndarray:
        return random.uniform(-scale, scale, shape).astype(np.float32)

    inputs = settings.window * settings.dimensions
    return Network(
        words=uniform(0.05, words, settings.dimensions),
        weights=uniform(inputs**-0.5, inputs, settings.hidden),
        bias=uniform(0.5, settings.hidden),
        scorer=uniform(settings.hidden**-0.5, settings.hidden),
    )


def _chances_to_keep(counts: np.ndarray, sample: float) -> np.ndarray:
    if not sample:
        return np.ones(len(counts))
    return np.asarray(np.sqrt(max(sample * counts.sum(), 100) / counts))


def _simlex(vectors: WordVectors) -> tuple[float, float]:
    """Spearman's rho, and the share of the pairs that have vectors."""
    pairs = simlex_pairs()
    scores = word_cosines(vectors, pairs, Spelling(split_classes=False, spelling={}))
    ratings = np.array([pair.rating for pair in pairs])
    (rho,) = spearman(filled(scores), ratings, np.ones((1, len(pairs))))
    return float(np.nan_to_num(rho)), float(np.isfinite(scores).mean())


def _has_levelled_off(history: list[float], patience: int) -> bool:
    return len(history) > patience and max(history[-patience:]) < max(history[:-patience]) + MIN_GAIN


def train(stream: Stream, scratch: Path, settings: Nlm) -> tuple[WordVectors, dict[str, Any]]:
    random = np.random.default_rng(settings.seed)
    network = _initial_network(len(stream.words), settings, random)
    word_squares = np.full(len(stream.words), 0.1, np.float32)
    dense_squares = [np.ones_like(part) for part in network[1:]]
    corrupted_place = settings.window - 1 if settings.corrupt == "last" else settings.window // 2
    examples_a_round = min(settings.round_examples, MAX_PASSES_A_ROUND * int(stream.counts.sum()))

    spool = Spool(stream, scratch)
    batches = _batches(spool, _chances_to_keep(stream.counts, settings.sample), settings.window, random)
    history: list[float] = []
    with spool.file:
        for _ in range(settings.max_rounds):
            for windows in islice(batches, 1 + examples_a_round // BATCH):
                random_words = random.integers(len(stream.words), size=len(windows))
                _, touched, gradient = gradients(network, windows, random_words, corrupted_place)
                _step_words(network.words, word_squares, touched, gradient.words, settings.rate)
                for part, squares, change in zip(network[1:], dense_squares, gradient[1:], strict=True):
                    squares += change * change
                    part -= DENSE_RATE * change / np.sqrt(squares)
            rho, coverage = _simlex(WordVectors(stream.words, network.words))
            history.append(rho)
            print(f"NLM: round {len(history)}, SimLex-999 {rho:.3f}", file=sys.stderr)
            # Where SimLex has too few of its words, as in another language, it cannot say when to stop.
            if coverage >= MIN_SIMLEX_COVERAGE and _has_levelled_off(history, settings.patience):
                break
    return WordVectors(stream.words, network.words), {"simlex_by_round": history}
