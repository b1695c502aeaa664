"""The rows of the results table, and the files that a model's scoring leaves."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, get_type_hints

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.data.similarity import as_ranks
from verbspace.io.arrow import number_array, string_array
from verbspace.io.tables import read_notes, read_table, write_table
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.metrics import coverage, interval, metrics
from verbspace.settings.root import System

# In the `model` column, for word vectors that are scored alone.
WORD_MODEL = "word-similarity"


class Score(NamedTuple):
    """`low` and `high` bound the 95% interval. With too little coverage, they and `value` are NaN."""

    model: str
    vectors: str
    benchmark: str
    metric: str
    value: float
    low: float
    high: float
    items: int
    covered: int

    @property
    def system(self) -> System:
        return System(self.model, self.vectors)


def score_rows(system: System, benchmark: Benchmark, similarities: np.ndarray, resamples: int) -> list[Score]:
    """A row for each of the benchmark's metrics."""
    covering = coverage(benchmark, similarities)
    rows = []
    for name, metric in metrics(benchmark, similarities).items():
        value = low = high = np.nan
        if covering.is_enough:
            value = metric.value()
            low, high = interval(metric.resampled(resamples))
        rows.append(Score(*system, benchmark.name, name, value, low, high, covering.items, covering.covered))
    return rows


def write_scores(path: Path, rows: Sequence[Score]) -> None:
    columns = {}
    for name, kind in get_type_hints(Score).items():
        values = [getattr(row, name) for row in rows]
        columns[name] = string_array(values) if kind is str else number_array(np.array(values, kind))
    write_table(path, pa.table(columns))


def read_scores(paths: Iterable[Path]) -> list[Score]:
    return [Score(**row) for path in paths for row in read_table(path).to_pylist()]


def write_similarities(path: Path, by_benchmark: Mapping[str, np.ndarray], are_exact: bool) -> None:
    names = [name for name, scores in by_benchmark.items() for _ in scores]
    scores = np.concatenate([np.zeros(0), *by_benchmark.values()])
    notes = {"exact": True} if are_exact else {}
    write_table(path, pa.table({"benchmark": string_array(names), "score": number_array(scores)}), **notes)


def read_similarities(path: Path, benchmark: str) -> np.ndarray:
    """The stored score of each of a benchmark's pairs, as the metrics take them."""
    table = read_table(path)
    is_wanted = pc.is_in(table["benchmark"], string_array([benchmark]))
    scores = np.array(table["score"].filter(is_wanted).to_pylist())
    return as_ranks(scores) if read_notes(path).get("exact") else scores
