"""A finished run against ratings: scores on a new file, and the pairs for others to score."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from verbspace.io.errors import InputError, unknown
from verbspace.queries.folder import RunFolder
from verbspace.scores.benchmark import Benchmark, read_available
from verbspace.scores.evaluate import can_score, pair_scores
from verbspace.scores.fetch import require_checksum
from verbspace.scores.pair_files import PhrasePair
from verbspace.scores.published import READERS
from verbspace.scores.readers import read_benchmark
from verbspace.scores.results import Score, score_rows
from verbspace.settings.root import System


def stored_benchmarks(run: RunFolder, names: Sequence[str]) -> list[Benchmark]:
    """With no names, all that the run has."""
    in_use = run.settings.benchmarks_in_use
    for name in names:
        if name not in in_use:
            raise unknown("benchmark", name, in_use)
    return read_available([run.file(f"benchmarks/{name}.parquet") for name in names or in_use])


def distinct_pairs(run: RunFolder, benchmarks: Sequence[str]) -> list[PhrasePair]:
    of_pairs = [each for each in stored_benchmarks(run, benchmarks) if not each.of_plausibility]
    pairs = ((pair.left, pair.right) for each in of_pairs for pair in each.pairs)
    if distinct := list(dict.fromkeys(pairs)):
        return distinct
    raise InputError(f"{run.folder} has no pairs to score: those benchmarks are not available, or rate single phrases")


def read_ratings(run: RunFolder, path: Path, columns: Mapping[str, str] | None, encoding: str) -> Benchmark:
    """A file that the run's settings know takes its name and its columns from there."""
    for name, entry in run.settings.benchmarks.items():
        if entry.format and path.name == entry.file:
            paths = [path.with_name(published.file) for published in entry.published_files]
            for file, published in zip(paths, entry.published_files, strict=True):
                require_checksum(name, file, published)
            return READERS[entry.format](name, paths, entry.split)
        if entry.split is None and (path.name == entry.file or path.resolve() == entry.path):
            return read_benchmark(name, path, encoding, columns or entry.columns, reader=run.reader)
    return read_benchmark(path.stem, path, encoding, columns, reader=run.reader)


def evaluate(run: RunFolder, systems: list[System], benchmark: Benchmark) -> Iterator[Score]:
    for system in systems:
        if can_score(run.model(system), benchmark):
            yield from score_rows(system, benchmark, pair_scores(run.model(system), benchmark), run.settings.resamples)
        run.forget(system)
