"""The paired bootstrap for a difference between two models, and the raters' own agreement."""

from typing import NamedTuple

import numpy as np

from verbspace.data.similarity import spearman
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.metrics import Metric, coverage, interval, metrics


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


def _paired_test(first: Metric, second: Metric, resamples: int, by_group: bool) -> tuple[float, float, float]:
    """The interval of the difference, and its p."""
    gaps = first.resampled(resamples, by_group) - second.resampled(resamples, by_group)
    gaps = gaps[np.isfinite(gaps)]
    on_rarer_side = min(int((gaps <= 0).sum()), int((gaps >= 0).sum()))
    p = min(1.0, 2 * (on_rarer_side + 1) / (len(gaps) + 1))
    return *interval(gaps), p


def differences(benchmark: Benchmark, first: np.ndarray, second: np.ndarray, resamples: int) -> list[Difference]:
    """A row for each metric."""
    of_second = metrics(benchmark, second)
    rows = []
    for name, ours in metrics(benchmark, first).items():
        theirs = of_second[name]
        values = ours.value(), theirs.value(), ours.value() - theirs.value()
        by_item = _paired_test(ours, theirs, resamples, by_group=False)
        by_verb = _paired_test(ours, theirs, resamples, by_group=True)
        rows.append(Difference(benchmark.name, name, *values, *by_item, *by_verb))
    return rows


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
