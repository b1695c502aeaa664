"""The paired bootstrap for a difference between two models, and the raters' own agreement."""

from typing import Any

import numpy as np

from verbspace.scores.benchmark import Benchmark
from verbspace.scores.metrics import interval, metrics, spearman


def differences(benchmark: Benchmark, first: np.ndarray, second: np.ndarray, resamples: int) -> list[dict[str, Any]]:
    """A row for each metric. `p` is two-sided; the `_by_verb` columns resample whole verbs."""
    rows = []
    for (name, a), b in zip(metrics(benchmark, first).items(), metrics(benchmark, second).values(), strict=True):
        row = {"benchmark": benchmark.name, "metric": name, "first": a.value(), "second": b.value()}
        row["difference"] = a.value() - b.value()
        for suffix, by_group in (("", False), ("_by_verb", True)):
            gaps = a.resampled(resamples, by_group) - b.resampled(resamples, by_group)
            gaps = gaps[np.isfinite(gaps)]
            row[f"low{suffix}"], row[f"high{suffix}"] = interval(gaps)
            row[f"p{suffix}"] = min(1.0, 2 * float(min((gaps <= 0).sum(), (gaps >= 0).sum()) + 1) / (len(gaps) + 1))
        rows.append(row)
    return rows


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
    agreements = []
    for rater in np.unique(raters):
        own, size = raters == rater, len(benchmark.pairs)
        others = np.bincount(items[~own], minlength=size)
        means = np.round(np.bincount(items[~own], ratings[~own], size) / np.maximum(others, 1), 10)
        if (own := own & (others[items] > 0)).any():
            agreements.append(spearman(ratings[own], means[items[own]], np.ones((1, own.sum())))[0])
    return float(np.nanmean(agreements)) if agreements else np.nan
