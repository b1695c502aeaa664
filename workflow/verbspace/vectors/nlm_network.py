"""Collobert and Weston's ranking network (Tsubaki et al.'s equations 2 and 3):

    score(x) = s . tanh(W x + b)        J = max(0, 1 - score(x) + score(x_corrupt))

A window is corrupted with the words that other windows of its batch have in the same place. Their share of W x is
known already, so each further corruption costs no matrix product.

One last bit can tip a hinge, and the whole run then goes another way, so no product here goes through BLAS.
"""

from typing import NamedTuple

import numpy as np

from verbspace.data.kernels import dot, inline, kernel, product

F = np.float32

# Where the fraction in `_tanh` reaches 1.
SATURATED = F(4.97)


class Network(NamedTuple):
    """W is in two parts, each with a row for a hidden unit: one for the word that is corrupted, one for the rest."""

    words: np.ndarray
    context_weights: np.ndarray
    target_weights: np.ndarray
    bias: np.ndarray
    scorer: np.ndarray


class Windows(NamedTuple):
    """Word numbers: a row of `contexts` around each of the `targets`."""

    contexts: np.ndarray
    targets: np.ndarray

    def words(self) -> np.ndarray:
        return np.append(self.contexts, self.targets)


@inline
def _tanh(x: float) -> float:
    """Lambert's continued fraction, good to 1e-4. Unlike the C library's, it runs in vector registers."""
    x = min(max(x, -SATURATED), SATURATED)  # type: ignore[assignment]
    square = x * x
    above = F(135135) + square * (F(17325) + square * (F(378) + square))
    below = F(135135) + square * (F(62370) + square * (F(3150) + square * F(28)))
    return x * above / below  # type: ignore[return-value]


@kernel
def _scores(
    from_context: np.ndarray, from_target: np.ndarray, shift: int, scorer: np.ndarray, hidden: np.ndarray
) -> np.ndarray:
    """Of each context with the target `shift` windows on. Arrays have a column for each window. Fills `hidden`."""
    scores = np.zeros(hidden.shape[1], F)
    for unit in range(len(scorer)):
        contexts, targets, outputs = from_context[unit], from_target[unit, shift:], hidden[unit]
        weight = scorer[unit]
        for i in range(len(scores)):
            outputs[i] = _tanh(contexts[i] + targets[i])
            scores[i] += weight * outputs[i]
    return scores


@kernel
def _add_gradients(
    d_scores: np.ndarray,
    shift: int,
    scorer: np.ndarray,
    hidden: np.ndarray,
    d_context: np.ndarray,
    d_target: np.ndarray,
    d_scorer: np.ndarray,
) -> None:
    """The way back through `_scores`."""
    for unit in range(len(scorer)):
        contexts, targets, outputs = d_context[unit], d_target[unit, shift:], hidden[unit]
        weight = scorer[unit]
        d_scorer[unit] += dot(d_scores, outputs)
        for i in range(len(d_scores)):
            slope = d_scores[i] * weight * (F(1) - outputs[i] * outputs[i])
            contexts[i] += slope
            targets[i] += slope


def _ranking(
    from_context: np.ndarray, from_target: np.ndarray, scorer: np.ndarray, corruptions: int
) -> tuple[float, np.ndarray, np.ndarray, np.ndarray]:
    """The summed cost, and its gradient in each of the three arrays."""
    count = from_context.shape[1]
    # The last windows take their corruptions from the first.
    wrapped = np.hstack([from_target, from_target[:, :corruptions]])
    slopes = np.zeros_like(from_context), np.zeros_like(wrapped), np.zeros_like(scorer)
    true_hidden, hidden = np.empty((2, *from_context.shape), F)
    true_scores = _scores(from_context, wrapped, 0, scorer, true_hidden)
    d_true_scores = np.zeros(count, F)
    cost = 0.0
    for shift in range(1, corruptions + 1):
        costs = np.maximum(0, 1 - true_scores + _scores(from_context, wrapped, shift, scorer, hidden))
        cost += float(costs.sum(dtype=np.float64))
        d_scores = np.sign(costs)
        d_true_scores -= d_scores
        _add_gradients(d_scores, shift, scorer, hidden, *slopes)
    _add_gradients(d_true_scores, 0, scorer, true_hidden, *slopes)
    d_context, d_target, d_scorer = slopes
    d_target[:, :corruptions] += d_target[:, count:]
    return cost, d_context, d_target[:, :count], d_scorer


def gradients(network: Network, windows: Windows, corruptions: int) -> tuple[float, Network]:
    """The mean cost of a corruption, and the gradient of their sum, with a `words` row for each of `windows.words()`.

    There must be more windows than `corruptions`.
    """
    count = len(windows.targets)
    contexts = network.words[windows.contexts].reshape(count, -1)
    targets = network.words[windows.targets]
    from_context = product(network.context_weights, contexts.T) + network.bias[:, None]
    from_target = product(network.target_weights, targets.T)
    cost, d_context, d_target, d_scorer = _ranking(from_context, from_target, network.scorer, corruptions)
    d_context_words = product(d_context.T, network.context_weights).reshape(-1, targets.shape[1])
    gradient = Network(
        words=np.concatenate([d_context_words, product(d_target.T, network.target_weights)]),
        context_weights=product(d_context, contexts),
        target_weights=product(d_target, targets),
        bias=d_context.sum(axis=1),
        scorer=d_scorer,
    )
    return cost / (count * corruptions), gradient
