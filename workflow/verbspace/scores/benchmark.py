"""Every benchmark in one shape: pairs of phrases, grouped into items."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from verbspace.data.phrase_columns import from_columns, to_columns
from verbspace.data.phrases import Phrase
from verbspace.io.tables import read_notes, read_table, write_table

# The stored columns, besides the two phrases'.
COLUMN_TYPES = {
    "item": pa.int32(),
    "group": pa.string(),
    "term": pa.string(),
    "ratings": pa.list_(pa.float64()),
    "raters": pa.list_(pa.string()),
    "relation": pa.string(),
}


class Pair(NamedTuple):
    """`group` is the verb under test or, in a ranking, the term. There, `term` is its slot in `right`.

    `relation` is that of the two verbs, such as `antonyms`, where the benchmark names one.
    """

    item: int
    group: str
    left: Phrase
    right: Phrase
    ratings: Sequence[float]
    raters: Sequence[str] = ()
    term: str = ""
    relation: str = ""


@dataclass(frozen=True)
class Benchmark:
    """By task:

    - `rating`: a pair an item, with each rater's score.
    - `contrast`: two pairs an item, and the first should score higher.
    - `ranking`: an item is a property, paired with every term and rated 1 with its own.
    - `substitution`: an item is a phrase, paired with each candidate for its verb and rated by who proposed that.

    One `of_plausibility` rates each `left` phrase by itself, and its `right` phrases are empty.
    """

    name: str
    task: str
    pairs: Sequence[Pair]
    of_plausibility: bool = False

    def column(self, field: str) -> np.ndarray:
        return np.array([getattr(pair, field) for pair in self.pairs])

    def mean_ratings(self) -> np.ndarray:
        # Rounded, so that equal means tie in whatever order the ratings were added.
        return np.round([sum(pair.ratings) / len(pair.ratings) for pair in self.pairs], 10)

    def write(self, path: Path, **notes: str) -> None:
        columns = {
            name: pa.array([getattr(pair, name) for pair in self.pairs], kind) for name, kind in COLUMN_TYPES.items()
        }
        columns |= to_columns([pair.left for pair in self.pairs], "1")
        columns |= to_columns([pair.right for pair in self.pairs], "2")
        write_table(path, pa.table(columns), task=self.task, of_plausibility=self.of_plausibility, **notes)

    @classmethod
    def read(cls, path: Path) -> Benchmark:
        table = read_table(path)
        notes = read_notes(path)
        # Format version 1 has no relations, and no benchmarks of plausibility.
        fields = {name: table[name].to_pylist() for name in COLUMN_TYPES if name in table.column_names}
        fields["left"] = from_columns(table, "1")
        fields["right"] = from_columns(table, "2")
        pairs = list(map(Pair, *(fields[name] for name in Pair._fields if name in fields), strict=True))
        return cls(path.stem, notes["task"], pairs, notes.get("of_plausibility", False))


def read_available(paths: Sequence[Path]) -> list[Benchmark]:
    """A benchmark that could not be had is stored with no pairs."""
    return [benchmark for benchmark in map(Benchmark.read, paths) if benchmark.pairs]


def missing_files(paths: Sequence[Path]) -> dict[str, str]:
    """For each benchmark that could not be had, the file to supply."""
    files = {path.stem: read_notes(path).get("missing") for path in paths}
    return {name: file for name, file in files.items() if file}
