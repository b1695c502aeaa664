"""A verb's senses over time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from verbspace.index.concordance import Concordance
from verbspace.senses.stored import Sense
from verbspace.sketches.sampling import clumps_of, design_effects, share_interval


class Trend(NamedTuple):
    """`share` is of the period's clauses that have a sense, and `low` to `high` its 95% interval."""

    period: str
    sense: int
    label: str
    count: int  # type: ignore[assignment]  # It hides tuple.count.
    documents: int
    share: float
    low: float
    high: float


def trends(
    index: Concordance, senses: Sequence[Sense], periods: tuple[list[str], np.ndarray], units: np.ndarray
) -> Iterator[Trend]:
    """`periods` has their names and each document's, and `units` each document's unit of sampling."""
    names, period_of = periods
    documents = index.clauses["document"][np.concatenate([sense.clauses for sense in senses])]
    places = np.repeat(np.arange(len(senses)), [len(sense.clauses) for sense in senses])
    for period, name in enumerate(names):
        is_in_period = period_of[documents] == period
        if total := int(is_in_period.sum()):
            _, own_units, sizes = np.unique(units[documents[is_in_period]], return_inverse=True, return_counts=True)
            clumps = clumps_of(places[is_in_period], own_units, sizes, len(senses))
            # A sense that the period lacks shows nothing of how it clumps, so it gets the mean of the others.
            effects = design_effects(clumps, sizes)
            effects[clumps.counts == 0] = effects @ clumps.counts / total
            lows, highs = share_interval(clumps.counts, total, effects)
            for sense, count, seen_in, low, high in zip(
                senses, clumps.counts, clumps.documents, lows, highs, strict=True
            ):
                shares = map(float, (count / total, low, high))
                yield Trend(name, sense.number, sense.label, int(count), int(seen_in), *shares)
