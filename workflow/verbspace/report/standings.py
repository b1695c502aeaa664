"""Which models did best, over all the benchmarks that they contest."""

import math
from typing import NamedTuple

import numpy as np

from verbspace.report.grid import Grid
from verbspace.settings.root import System


class Standing(NamedTuple):
    """`wins` are the benchmarks on which no other system is higher."""

    system: System
    wins: int
    contests: int


def standings(grid: Grid) -> list[Standing]:
    """Each model on its best vectors, by mean rank. A benchmark counts if most systems have a score on it."""
    values = np.array([[cell.value if cell else math.nan for cell in cells] for cells in grid.cells.values()])
    if not values.size:
        return []
    contested = np.nan_to_num(values[:, np.isfinite(values).mean(axis=0) > 0.5], nan=-math.inf)
    if not contested.size:
        return []
    beaten_by = (contested[:, None] < contested).sum(axis=1)
    systems = list(grid.cells)
    best: dict[str, Standing] = {}
    for place in np.argsort(beaten_by.mean(axis=1), kind="stable").tolist():
        wins = int((beaten_by[place] == 0).sum())
        best.setdefault(systems[place].model, Standing(systems[place], wins, contested.shape[1]))
    return list(best.values())
