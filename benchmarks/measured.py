"""A finished run's tables of scores, and their cells as the docs show them."""

import csv
import math
from functools import cached_property
from pathlib import Path

from verbspace.queries.folder import RunFolder
from verbspace.report.grid import short
from verbspace.scores.metrics import HEADLINE_METRICS
from verbspace.settings.root import System

type Row = dict[str, str]
# Its header, and then its rows.
type Table = list[list[str]]


def number(row: Row, column: str = "value") -> float:
    return float(row[column] or math.nan)


def value(row: Row | None, places: int = 3) -> str:
    """Empty for a score that the run does not have."""
    return short(number(row), places) if row else ""


def bounds(row: Row) -> str:
    return f"[{short(number(row, 'low'), 2)}, {short(number(row, 'high'), 2)}]"


def with_interval(row: Row | None) -> str:
    return f"{value(row)} {bounds(row)}" if row and row["value"] else ""


def italic(published: str) -> str:
    return f"*{published.removeprefix('0')}*"


def system_of(row: Row) -> System:
    return System(row["model"], row["vectors"])


def is_of_measure(row: Row, measure: str) -> bool:
    """A measure is a benchmark, which stands for its headline metric, or is as `gs2011 individual`."""
    benchmark, _, kind = measure.partition(" ")
    metrics = [f"rho_{kind}"] if kind else HEADLINE_METRICS
    return row["benchmark"] == benchmark and row["metric"] in metrics


class Measured:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files = RunFolder(folder)

    def rows(self, table: str) -> list[Row]:
        with (self.folder / f"{table}.tsv").open(encoding="utf-8") as file:
            return list(csv.DictReader(file, delimiter="\t"))

    @cached_property
    def results(self) -> list[Row]:
        return self.rows("results")

    @cached_property
    def _sweeps(self) -> list[Row]:
        return self.rows("sweeps")

    def score(self, system: System, measure: str) -> Row | None:
        return next((row for row in self.results if system_of(row) == system and is_of_measure(row, measure)), None)

    def choices(self, system: System, measure: str) -> list[Row]:
        """Its rows of the sweeps, but for the learning curve."""
        rows = (row for row in self._sweeps if system_of(row) == system and is_of_measure(row, measure))
        return [row for row in rows if row["setting"] != "corpus_fraction"]
