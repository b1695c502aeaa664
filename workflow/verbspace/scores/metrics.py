"""Each metric as a function of how often each item is drawn, so that one formula also gives its bootstrap."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from verbspace.scores.benchmark import Benchmark

SEED = 2013
BATCH_CELLS = 2_000_000


class Metric(NamedTuple):
    """`of` takes (samples, units) weights to a value for each sample. `groups` names each unit's verb."""

    of: Callable[[np.ndarray], np.ndarray]
    groups: np.ndarray

    def value(self) -> float:
        return float(self.of(np.ones((1, len(self.groups))))[0])

    def resampled(self, resamples: int, by_group: bool = False) -> np.ndarray:
        """The draws depend on the items alone, so two models' samples are paired."""
        return np.concatenate([self.of(weights) for weights in _draws(self.groups, resamples, by_group)])


def _draws(groups: np.ndarray, resamples: int, by_group: bool) -> Iterator[np.ndarray]:
    clusters = np.unique(groups, return_inverse=True)[1] if by_group else np.arange(len(groups))
    size, random = clusters.max() + 1, np.random.default_rng(SEED)
    step = max(1, BATCH_CELLS // (10 * len(groups)))
    for start in range(0, resamples, step):
        count = min(step, resamples - start)
        drawn = random.integers(size, size=(count, size)) + size * np.arange(count)[:, None]
        yield np.bincount(drawn.ravel(), minlength=count * size).reshape(count, size)[:, clusters].astype(np.float64)


def interval(samples: np.ndarray) -> tuple[float, float]:
    finite = samples[np.isfinite(samples)]
    low, high = np.percentile(finite, [2.5, 97.5]) if len(finite) else (np.nan, np.nan)
    return float(low), float(high)


def _centred_ranks(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    order = np.argsort(values, kind="stable")
    _, starts, level = np.unique(values[order], return_index=True, return_inverse=True)
    tied = np.add.reduceat(weights[:, order], starts, axis=1)
    ranks = np.cumsum(tied, axis=1) - tied / 2 - tied.sum(axis=1, keepdims=True) / 2
    return np.asarray(ranks[:, level[np.argsort(order)]])


def spearman(x: np.ndarray, y: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Spearman's rho with average ranks for ties, where each observation occurs `weights` times."""
    a, b = _centred_ranks(x, weights), _centred_ranks(y, weights)
    with np.errstate(invalid="ignore"):
        return np.asarray((weights * a * b).sum(1) / np.sqrt((weights * a * a).sum(1) * (weights * b * b).sum(1)))


def average_precision(scores: np.ndarray, relevant: np.ndarray) -> float:
    """Tied scores share the precision at the end of their tie."""
    at_least = scores >= scores[relevant][:, None]
    return float(((at_least & relevant).sum(1) / at_least.sum(1)).mean())


def _mean_of(values: np.ndarray, groups: np.ndarray) -> Metric:
    return Metric(lambda weights: weights @ values / weights.sum(1), groups)


def filled(scores: np.ndarray) -> np.ndarray:
    """An unscored pair gets the median of the others. Scores that differ by float32 rounding alone tie."""
    known = np.isfinite(scores)
    return np.round(np.where(known, scores, np.median(scores[known]) if known.any() else 0), 7)


def metrics(benchmark: Benchmark, scores: np.ndarray) -> dict[str, Metric]:
    scores, groups, means = filled(scores), benchmark.column("group"), benchmark.mean_ratings()
    if benchmark.task == "contrast":
        return {"accuracy": _mean_of((np.sign(scores[::2] - scores[1::2]) + 1) / 2, groups[::2])}
    if benchmark.task == "ranking":
        terms = np.unique(groups)
        precisions = [average_precision(scores[groups == term], means[groups == term] > 0) for term in terms]
        return {"map": _mean_of(np.array(precisions), terms)}
    rows = [(place, rating) for place, pair in enumerate(benchmark.pairs) for rating in pair.ratings]
    cells, repeats = np.unique(rows, axis=0, return_counts=True)
    item = cells[:, 0].astype(int)
    return {
        "rho_averaged": Metric(lambda weights: spearman(scores, means, weights), groups),
        "rho_individual": Metric(
            lambda weights: spearman(scores[item], cells[:, 1], weights[:, item] * repeats), groups
        ),
    }


def coverage(benchmark: Benchmark, scores: np.ndarray) -> tuple[int, int]:
    """Items, and those that were scored. A ranked property counts if it was scored with its own term."""
    item = benchmark.column("item")
    counts = benchmark.mean_ratings() > 0 if benchmark.task == "ranking" else True
    items = len(np.unique(item))
    return items, items - len(np.unique(item[np.isnan(scores) & counts]))
