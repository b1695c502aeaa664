"""Each metric as a function of how often each item is drawn, so that one formula also gives its bootstrap."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from verbspace.data.similarity import filled, spearman
from verbspace.scores.benchmark import Benchmark

SEED = 2013
DRAWN_AT_ONCE = 200_000

# Each task's first metric, which the short tables show.
HEADLINE_METRICS = ("rho_averaged", "accuracy", "map")


class Metric(NamedTuple):
    """`of` takes (samples, units) weights to a value for each sample. `groups` names each unit's verb."""

    of: Callable[[np.ndarray], np.ndarray]
    groups: np.ndarray

    def value(self) -> float:
        each_unit_once = np.ones((1, len(self.groups)))
        return float(self.of(each_unit_once)[0])

    def resampled(self, resamples: int, by_group: bool = False) -> np.ndarray:
        """The draws depend on the items alone, so two models' samples are paired."""
        return np.concatenate([self.of(weights) for weights in _draws(self.groups, resamples, by_group)])


def _draws(groups: np.ndarray, resamples: int, by_group: bool) -> Iterator[np.ndarray]:
    """Batches of samples, each with how often it draws each unit."""
    cluster_of_unit = np.arange(len(groups))
    if by_group:
        _, cluster_of_unit = np.unique(groups, return_inverse=True)
    clusters = cluster_of_unit.max() + 1
    random = np.random.default_rng(SEED)
    batch = max(1, DRAWN_AT_ONCE // len(groups))
    for start in range(0, resamples, batch):
        samples = min(batch, resamples - start)
        drawn = random.integers(clusters, size=(samples, clusters))
        cells = drawn + clusters * np.arange(samples)[:, None]
        times_drawn = np.bincount(cells.ravel(), minlength=samples * clusters).reshape(samples, clusters)
        yield times_drawn[:, cluster_of_unit].astype(np.float64)


def interval(samples: np.ndarray) -> tuple[float, float]:
    finite = samples[np.isfinite(samples)]
    if not len(finite):
        return np.nan, np.nan
    low, high = np.percentile(finite, [2.5, 97.5])
    return float(low), float(high)


def average_precision(scores: np.ndarray, relevant: np.ndarray) -> float:
    """Tied scores share the precision at the end of their tie."""
    at_least = scores >= scores[relevant][:, None]
    precisions = (at_least & relevant).sum(1) / at_least.sum(1)
    return float(precisions.mean())


def _mean_of(values: np.ndarray, groups: np.ndarray) -> Metric:
    return Metric(lambda weights: weights @ values / weights.sum(1), groups)


def _correlations(benchmark: Benchmark, scores: np.ndarray) -> dict[str, Metric]:
    groups = benchmark.column("group")
    means = benchmark.mean_ratings()
    # Equal ratings of one item are one observation, with a weight.
    given = [(place, rating) for place, pair in enumerate(benchmark.pairs) for rating in pair.ratings]
    distinct, repeats = np.unique(given, axis=0, return_counts=True)
    items = distinct[:, 0].astype(int)
    ratings = distinct[:, 1]
    return {
        "rho_averaged": Metric(lambda weights: spearman(scores, means, weights), groups),
        "rho_individual": Metric(lambda weights: spearman(scores[items], ratings, weights[:, items] * repeats), groups),
    }


def metrics(benchmark: Benchmark, scores: np.ndarray) -> dict[str, Metric]:
    scores = filled(scores)
    if benchmark.task == "rating":
        return _correlations(benchmark, scores)
    groups = benchmark.column("group")
    if benchmark.task == "contrast":
        # 1 for a win, and a half for a tie.
        wins = (np.sign(scores[::2] - scores[1::2]) + 1) / 2
        return {"accuracy": _mean_of(wins, groups[::2])}
    is_relevant = benchmark.mean_ratings() > 0
    terms = np.unique(groups)
    precisions = [average_precision(scores[groups == term], is_relevant[groups == term]) for term in terms]
    return {"map": _mean_of(np.array(precisions), terms)}


class Coverage(NamedTuple):
    items: int
    covered: int

    @property
    def is_enough(self) -> bool:
        """Under half, the filled-in medians would say more than the model does."""
        return 2 * self.covered >= self.items


def coverage(benchmark: Benchmark, scores: np.ndarray) -> Coverage:
    """A ranked property is covered if it was scored with its own term."""
    is_lacking = np.isnan(scores)
    if benchmark.task == "ranking":
        is_lacking &= benchmark.mean_ratings() > 0
    item_of_pair = benchmark.column("item")
    items = len(np.unique(item_of_pair))
    return Coverage(items, items - len(np.unique(item_of_pair[is_lacking])))
