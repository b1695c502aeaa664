"""The paired bootstrap for a difference between two models, and the raters' own agreement."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from verbspace.data.similarity import spearman
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.metrics import Metric, coverage, interval, metrics

# The columns that name the two sides of a difference.
SIDES = ("model", "vectors", "against_model", "against_vectors")


class Difference(NamedTuple):
    """`first` minus `second`. `p` is two-sided, and the `_by_verb` fields resample whole verbs."""

    benchmark: str
    metric: str
    first: float
    second: float
    difference: float
    low: float
    high: float
    p: float
    low_by_verb: float
    high_by_verb: float
    p_by_verb: float


class Sampled(NamedTuple):
    """One system on one metric, with its bootstrap samples over items and over verbs."""

    value: float
    by_item: np.ndarray
    by_verb: np.ndarray

    @classmethod
    def of(cls, metric: Metric, resamples: int) -> Sampled:
        return cls(metric.value(), metric.resampled(resamples), metric.resampled(resamples, by_group=True))


def _paired_test(gaps: np.ndarray) -> tuple[float, float, float]:
    """The interval of the difference, and its p."""
    gaps = gaps[np.isfinite(gaps)]
    on_rarer_side = min(int((gaps <= 0).sum()), int((gaps >= 0).sum()))
    p = min(1.0, 2 * (on_rarer_side + 1) / (len(gaps) + 1))
    return *interval(gaps), p


def difference(benchmark: str, metric: str, first: Sampled, second: Sampled) -> Difference:
    by_item = _paired_test(first.by_item - second.by_item)
    by_verb = _paired_test(first.by_verb - second.by_verb)
    return Difference(benchmark, metric, first.value, second.value, first.value - second.value, *by_item, *by_verb)


def differences(benchmark: Benchmark, first: np.ndarray, second: np.ndarray, resamples: int) -> list[Difference]:
    """A row for each metric."""
    of_second = metrics(benchmark, second)
    return [
        difference(benchmark.name, name, Sampled.of(metric, resamples), Sampled.of(of_second[name], resamples))
        for name, metric in metrics(benchmark, first).items()
    ]


def family_wise(observed: np.ndarray, gaps: np.ndarray, plain_p: Sequence[float]) -> np.ndarray:
    """Westfall and Young's max-t: the chance that any of the differences would stand out as far as this one does.

    `gaps` has a row of samples for each of the `observed` differences.
    """
    strays = np.nan_to_num(gaps - observed[:, None])
    errors = strays.std(axis=1) + 1e-12
    farthest = np.abs(strays / errors[:, None]).max(axis=0)
    as_far = (farthest >= np.abs(np.nan_to_num(observed) / errors)[:, None]).sum(axis=1)
    return np.asarray(np.maximum((as_far + 1) / (len(farthest) + 1), plain_p))


def covered_differences(
    benchmark: Benchmark, first: np.ndarray, second: np.ndarray, resamples: int
) -> list[Difference]:
    """No rows, unless both sides have a score in the table."""
    if coverage(benchmark, first).is_enough and coverage(benchmark, second).is_enough:
        return differences(benchmark, first, second, resamples)
    return []


def rater_ceiling(benchmark: Benchmark) -> float:
    """The mean over raters of Spearman's rho between one rater and the mean of the others."""
    rows = [
        (item, rater, rating)
        for item, pair in enumerate(benchmark.pairs)
        for rater, rating in zip(pair.raters, pair.ratings, strict=False)
    ]
    if not rows:
        return np.nan
    items, raters, ratings = map(np.array, zip(*rows, strict=True))
    size = len(benchmark.pairs)
    agreements = []
    for rater in np.unique(raters):
        is_other = raters != rater
        other_counts = np.bincount(items[is_other], minlength=size)
        other_sums = np.bincount(items[is_other], ratings[is_other], size)
        other_means = np.round(other_sums / np.maximum(other_counts, 1), 10)
        is_compared = ~is_other & (other_counts[items] > 0)
        if is_compared.any():
            weights = np.ones((1, is_compared.sum()))
            agreements.append(spearman(ratings[is_compared], other_means[items[is_compared]], weights)[0])
    return float(np.nanmean(agreements)) if agreements else np.nan
