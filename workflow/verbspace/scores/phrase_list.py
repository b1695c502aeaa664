"""The stage that lists the phrases to store spaces and vectors for: the benchmarks' and the user's."""

from pathlib import Path

import pyarrow as pa

from verbspace.errors import InputError
from verbspace.phrases import from_words, to_columns
from verbspace.scores.benchmark import Benchmark
from verbspace.storage import write_table

# A w2v-all vector can take 100 kB.
MAX_STORED = 20_000


def run(benchmarks: list[Path], listed: list[str], out: Path) -> None:
    phrases = set(map(from_words, listed))
    for path in benchmarks:
        phrases.update(phrase for pair in Benchmark.read(path).pairs for phrase in (pair.left, pair.right))
    if len(phrases) > MAX_STORED:
        raise InputError(
            f"{len(phrases):,} phrases to store vectors for is past the limit of {MAX_STORED:,}. "
            "Set `store_vectors: false` on a large benchmark; it is still scored."
        )
    write_table(out, pa.table(to_columns(sorted(phrases))))
