"""Each metric as a function of how often each item is drawn, so that one formula also gives its bootstrap."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from verbspace.data.similarity import filled, spearman
from verbspace.models.places import places_by_key
from verbspace.scores.benchmark import Benchmark

SEED = 2013
DRAWN_AT_ONCE = 200_000

# Each task's first metric, which the short tables show.
HEADLINE_METRICS = ("rho_averaged", "accuracy", "map", "gap")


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


def _summed_precisions(scores: np.ndarray, weights: np.ndarray) -> float:
    """At each relevant place of the ranking, the mean weight so far. Tied scores share that at the end of their tie."""
    at_least = scores >= scores[weights > 0][:, None]
    return float(((at_least * weights).sum(1) / at_least.sum(1)).sum())


def average_precision(scores: np.ndarray, weights: np.ndarray) -> float:
    """Kishida's generalised average precision, or GAP. With weights of 0 and 1 it is the plain one."""
    best_order = np.argsort(np.argsort(weights))
    return _summed_precisions(scores, weights) / _summed_precisions(best_order, weights)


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
    weights = benchmark.mean_ratings()
    name, lists = ("gap", benchmark.column("item")) if benchmark.task == "substitution" else ("map", groups)
    rankings = [np.array(places) for _, places in sorted(places_by_key(lists.tolist()).items())]
    precisions = [average_precision(scores[places], weights[places]) for places in rankings]
    return {name: _mean_of(np.array(precisions), groups[[places[0] for places in rankings]])}


class Coverage(NamedTuple):
    items: int
    covered: int

    @property
    def is_enough(self) -> bool:
        """Under half, the filled-in medians would say more than the model does."""
        return 2 * self.covered >= self.items


def coverage(benchmark: Benchmark, scores: np.ndarray) -> Coverage:
    """A ranked property is covered if it was scored with its own term, and a phrase if with a right substitute."""
    item_of_pair = benchmark.column("item")
    items = len(np.unique(item_of_pair))
    is_lacking = np.isnan(scores)
    if benchmark.task in ("ranking", "substitution"):
        return Coverage(items, len(np.unique(item_of_pair[~is_lacking & (benchmark.mean_ratings() > 0)])))
    return Coverage(items, items - len(np.unique(item_of_pair[is_lacking])))
