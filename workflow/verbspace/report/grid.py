"""A run's scores as a grid of systems by benchmarks, and as Markdown."""

import math
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from verbspace.scores.results import WORD_MODEL, Score
from verbspace.settings.root import System

METRIC_NAMES = {
    "rho_averaged": "averaged",
    "rho_individual": "individual",
    "accuracy": "accuracy",
    "map": "MAP",
    "gap": "GAP",
}

# Under this, a cell also shows its coverage.
FULL_COVERAGE = 0.95


class Column(NamedTuple):
    benchmark: str
    metric: str


class Grid(NamedTuple):
    """Each system has a cell for each column. The best by the first column comes first."""

    columns: list[Column]
    cells: dict[System, list[Score | None]]

    @classmethod
    def of(cls, scores: Sequence[Score], metrics: Collection[str]) -> Grid:
        kept = [score for score in scores if score.metric in metrics and score.model != WORD_MODEL]
        columns = list(dict.fromkeys(Column(score.benchmark, score.metric) for score in kept))
        cells: dict[System, list[Score | None]] = {}
        for score in kept:
            row = cells.setdefault(score.system, [None for _ in columns])
            row[columns.index(Column(score.benchmark, score.metric))] = score

        def rank(system: System) -> float:
            first = cells[system][0]
            return math.inf if first is None or math.isnan(first.value) else -first.value

        return cls(columns, {system: cells[system] for system in sorted(cells, key=rank)})

    def header(self) -> list[str]:
        return ["model", "vectors", *(column.benchmark for column in self.columns)]

    def text_rows(self) -> list[list[str]]:
        return [[*system, *map(cell_text, cells)] for system, cells in self.cells.items()]


def short(value: float, places: int = 3) -> str:
    """With no leading zero."""
    if math.isnan(value):
        return ""
    return re.sub(r"^(-?)0\.", r"\1.", f"{value:.{places}f}")


def cell_text(score: Score | None) -> str:
    if score is None:
        return ""
    percent = math.floor(100 * score.covered / score.items)
    if math.isnan(score.value):
        return f"no score ({percent}%)"
    if score.covered < FULL_COVERAGE * score.items:
        return f"{short(score.value)} ({percent}%)"
    return short(score.value)


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Padded, so that it also reads in a terminal."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    rule = ["-" * width for width in widths]
    lines = [" | ".join(map(str.ljust, cells, widths, strict=True)) for cells in (header, rule, *rows)]
    return "".join(f"| {line} |\n" for line in lines)
