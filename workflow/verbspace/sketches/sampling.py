"""Intervals for counts that come in clumps: a document that says a thing once tends to say it again.

For an item with y of a side's n occurrences, p = y / n, and D documents, Rao and Scott's design effect is

    D / (D - 1) * sum_d (y_d - p n_d)^2 / (n p (1 - p))

and never below 1. A count that is divided by it is worth that many independent draws.
"""

from typing import NamedTuple

import numpy as np

Z_95 = 1.96
# Each side is given this many more of each item, at the rate that the item has on both sides together.
PRIOR = 1


class Clumps(NamedTuple):
    """Sums over a side's documents: of 1, y_d, y_d^2 and y_d n_d, for each item."""

    documents: np.ndarray
    counts: np.ndarray
    squares: np.ndarray
    products: np.ndarray


def clumps_of(items: np.ndarray, units: np.ndarray, unit_sizes: np.ndarray, item_count: int) -> Clumps:
    """From the item and the document of each occurrence."""
    cells, counts = np.unique(items.astype(np.int64) * len(unit_sizes) + units, return_counts=True)
    cell_items, cell_units = np.divmod(cells, len(unit_sizes))
    terms = np.ones(len(cells)), counts, counts**2, counts * unit_sizes[cell_units]
    return Clumps(*(np.bincount(cell_items, term, item_count) for term in terms))


def design_effects(clumps: Clumps, unit_sizes: np.ndarray) -> np.ndarray:
    total = float(unit_sizes.sum())
    documents = np.count_nonzero(unit_sizes)
    if documents < 2:
        return np.maximum(clumps.counts, 1)
    rates = clumps.counts / total
    spread = clumps.squares - 2 * rates * clumps.products + rates**2 * np.sum(unit_sizes.astype(float) ** 2)
    if_independent = np.maximum(total * rates * (1 - rates), 1e-9)
    return np.asarray(np.maximum(documents / (documents - 1) * spread / if_independent, 1))


def log_odds(counts: np.ndarray, totals: np.ndarray, effects: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first side's less the second's, with an informative prior (Monroe et al. 2008), and its standard error.

    `counts` has a row for each side.
    """
    pooled_rates = counts.sum(axis=0) / totals.sum()
    hits = counts / effects + PRIOR
    misses = (totals[:, None] - counts) / effects + PRIOR * np.maximum(1 / pooled_rates - 1, 1)
    first, second = np.log(hits / misses)
    return first - second, np.sqrt((1 / hits + 1 / misses).sum(axis=0))


def share_interval(counts: np.ndarray, total: float, effects: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Wilson's, on the number of independent draws that the total is worth."""
    shares, draws = counts / total, total / effects
    centre = shares + Z_95**2 / (2 * draws)
    reach = Z_95 * np.sqrt(shares * (1 - shares) / draws + (Z_95 / (2 * draws)) ** 2)
    scale = 1 + Z_95**2 / draws
    return np.maximum(centre - reach, 0) / scale, np.minimum((centre + reach) / scale, 1)
