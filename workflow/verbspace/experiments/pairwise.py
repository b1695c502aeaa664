"""Weights for a sum of parts, by a pairwise logistic loss: of two pairs, the one rated higher should score higher."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from verbspace.models.own.evidence import Evidence, weighed
from verbspace.models.places import places_by_key
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.metrics import metrics
from verbspace.scores.splits import shuffled

FOLDS = 5
# The most comparisons that are drawn from one list of pairs, and from a whole benchmark.
PER_LIST = 100
POOLED = 20_000
PENALTY = 1e-4
# A set's scale is within e to this power of the first set's.
MAX_LOG_SCALE = 3
SEED = 0


class Comparisons(NamedTuple):
    """Places of pairs, and how much each comparison counts."""

    better: np.ndarray
    worse: np.ndarray
    counts: np.ndarray

    def among(self, is_kept: np.ndarray) -> Comparisons:
        return Comparisons(*(column[is_kept[self.better] & is_kept[self.worse]] for column in self))


def _within(lists: Sequence[object], ratings: np.ndarray, random: np.random.Generator) -> Comparisons:
    """Of the pairs in each list. The lists count alike, and in one, a wider gap counts for more."""
    drawn = [Comparisons(np.zeros(0, int), np.zeros(0, int), np.zeros(0))]
    for places in map(np.array, places_by_key(lists).values()):
        ordered = places[np.argwhere(ratings[places, None] > ratings[places])]
        better, worse = random.permutation(ordered)[:PER_LIST].T
        gaps = ratings[better] - ratings[worse]
        drawn.append(Comparisons(better, worse, gaps / (gaps.sum() or 1)))
    return Comparisons(*map(np.concatenate, zip(*drawn, strict=True)))


def comparisons(benchmark: Benchmark) -> Iterator[Comparisons]:
    """Of each kind that the benchmark has."""
    ratings = benchmark.mean_ratings()
    random = np.random.default_rng(SEED)
    if benchmark.task == "rating":
        first, second = random.integers(len(ratings), size=(2, 2 * POOLED))
        is_ordered = ratings[first] > ratings[second]
        yield Comparisons(first[is_ordered], second[is_ordered], (ratings[first] - ratings[second])[is_ordered])
    elif benchmark.task == "ranking":
        yield _within([pair.group for pair in benchmark.pairs], ratings, random)
    else:
        in_items = _within([pair.item for pair in benchmark.pairs], ratings, random)
        yield in_items
        # Across items, so that scores of different phrases can be compared.
        yield in_items._replace(worse=random.permutation(in_items.worse))
        # The same two verbs in different contexts, which nothing but the context tells apart.
        yield _within([(pair.left.verb, pair.right.verb) for pair in benchmark.pairs], ratings, random)


def _folds(groups: np.ndarray) -> np.ndarray:
    distinct, places = np.unique(groups, return_inverse=True)
    return np.array([shuffled("fold", group)[0] % FOLDS for group in distinct.tolist()])[places]


class TuningSet:
    """`share` is its part of the loss. A pair's fold goes by its verb or, in RELPRON, its term."""

    def __init__(self, benchmark: Benchmark, evidence: Evidence, share: float) -> None:
        self.benchmark = benchmark
        self.evidence = evidence
        self.share = share
        self.folds = _folds(benchmark.column("group"))
        is_scored = np.isfinite(np.sum(list(evidence.values()), axis=0))
        self._kinds = [kind.among(is_scored) for kind in comparisons(benchmark)]

    def gaps(self, parts: Sequence[str], is_kept: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """A row for each comparison, with its lead in each part; and how much each counts. The kinds count alike."""
        kinds = [kind.among(is_kept) for kind in self._kinds]
        values = np.column_stack([self.evidence[part] for part in parts])
        gaps = np.concatenate([values[kind.better] - values[kind.worse] for kind in kinds])
        counts = np.concatenate([kind.counts / (kind.counts.sum() or 1) for kind in kinds])
        return gaps, self.share * counts / len(kinds)


class Fit(NamedTuple):
    """In the first set, a lead of 1 in the weighted sum is a log odds of 1. Each other set has its own scale."""

    weights: dict[str, float]
    scales: np.ndarray


def fit_weights(sets: Sequence[TuningSet], parts: Sequence[str], without_fold: int = -1) -> Fit:
    """No weight is below 0."""
    tables = [each.gaps(parts, each.folds != without_fold) for each in sets]
    spreads = np.sqrt(sum(counts @ gaps**2 for gaps, counts in tables))
    # A part that never differs gets no weight.
    spreads[spreads == 0] = np.inf
    tables = [(gaps / spreads, counts) for gaps, counts in tables]

    def loss_and_slope(point: np.ndarray) -> tuple[float, np.ndarray]:
        weights, log_scales = np.split(point, [len(parts)])
        loss = PENALTY * weights @ weights
        weight_slopes = 2 * PENALTY * weights
        scale_slopes = []
        for (gaps, counts), scale in zip(tables, np.exp(log_scales), strict=True):
            leads = scale * (gaps @ weights)
            loss += counts @ np.logaddexp(0, -leads)
            pulls = counts * expit(-leads)
            weight_slopes -= scale * (pulls @ gaps)
            scale_slopes.append(-pulls @ leads)
        return float(loss), np.append(weight_slopes, scale_slopes)

    start = np.append(np.full(len(parts), 0.05), np.zeros(len(sets)))
    bounds = [(0, None) for _ in parts] + [(0, 0)] + [(-MAX_LOG_SCALE, MAX_LOG_SCALE) for _ in sets[1:]]
    best = minimize(loss_and_slope, start, jac=True, method="L-BFGS-B", bounds=bounds, options={"ftol": 1e-7}).x
    weights, log_scales = np.split(best, [len(parts)])
    return Fit(dict(zip(parts, (weights / spreads).tolist(), strict=True)), np.exp(log_scales))


def cross_validate(sets: Sequence[TuningSet], parts: Sequence[str]) -> Mapping[str, float]:
    """The loss and each set's metric, as means over the folds, each by weights that were fitted without it."""
    losses: list[list[float]] = [[] for _ in sets]
    values: list[list[float]] = [[] for _ in sets]
    for fold in range(FOLDS):
        weights, scales = fit_weights(sets, parts, without_fold=fold)
        for each, scale, set_losses, set_values in zip(sets, scales, losses, values, strict=True):
            gaps, counts = each.gaps(parts, each.folds == fold)
            # A fold may have none of a small set.
            if len(gaps):
                leads = scale * (gaps @ list(weights.values()))
                set_losses.append(each.share * np.average(np.logaddexp(0, -leads), weights=counts))
                headline, *_ = metrics(each.benchmark, weighed(each.evidence, weights)).values()
                set_values.append(float(headline.of(np.array([_folds(headline.groups) == fold], float))[0]))
    outcome = {"loss": sum(float(np.mean(set_losses)) for set_losses in losses if set_losses)}
    for each, set_values in zip(sets, values, strict=True):
        if set_values:
            outcome[each.benchmark.name] = float(np.mean(set_values))
    return outcome
