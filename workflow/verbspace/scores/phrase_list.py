"""The stage that lists the phrases to store spaces and vectors for: the benchmarks' and the user's."""

from pathlib import Path

import pyarrow as pa

from verbspace.phrases import from_words, to_columns
from verbspace.scores.benchmark import Benchmark
from verbspace.storage import write_table


def run(benchmarks: list[Path], listed: list[str], out: Path) -> None:
    phrases = set(map(from_words, listed))
    for path in benchmarks:
        phrases.update(phrase for pair in Benchmark.read(path).pairs for phrase in (pair.left, pair.right))
    write_table(out, pa.table(to_columns(sorted(phrases))))
