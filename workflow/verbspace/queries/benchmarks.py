"""A finished run against ratings: scores on a new file, paired tests, and the pairs for others to score."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np

from verbspace.data.similarity import as_ranks
from verbspace.io.errors import InputError, unknown
from verbspace.queries.folder import RunFolder
from verbspace.scores.benchmark import Benchmark, read_available
from verbspace.scores.evaluate import compared_phrases, pair_scores
from verbspace.scores.outside import look_up
from verbspace.scores.pair_files import PhrasePair, read_scored_pairs
from verbspace.scores.readers import read_benchmark
from verbspace.scores.results import Score, score_rows
from verbspace.scores.significance import Difference, covered_differences
from verbspace.settings.root import System

# Gives a score for each of a benchmark's pairs.
type Scorer = Callable[[Benchmark], np.ndarray]


def stored_benchmarks(run: RunFolder, names: Sequence[str]) -> list[Benchmark]:
    """With no names, all that the run has."""
    in_use = run.settings.benchmarks_in_use
    for name in names:
        if name not in in_use:
            raise unknown("benchmark", name, in_use)
    return read_available([run.file(f"benchmarks/{name}.parquet") for name in names or in_use])


def distinct_pairs(run: RunFolder, benchmarks: Sequence[str]) -> list[PhrasePair]:
    pairs = ((pair.left, pair.right) for each in stored_benchmarks(run, benchmarks) for pair in each.pairs)
    if distinct := list(dict.fromkeys(pairs)):
        return distinct
    raise InputError(f"{run.folder} has no pairs to score: its benchmarks were not available")


def read_ratings(run: RunFolder, path: Path, columns: Mapping[str, str] | None, encoding: str) -> Benchmark:
    """A file that the run's settings know takes its name and its columns from there."""
    for name, entry in run.settings.benchmarks.items():
        if entry.split is None and (path.name == entry.file or path.resolve() == entry.path):
            return read_benchmark(name, path, encoding, columns or entry.columns, reader=run.reader)
    return read_benchmark(path.stem, path, encoding, columns, reader=run.reader)


def evaluate(run: RunFolder, systems: list[System], benchmark: Benchmark) -> Iterator[Score]:
    for system in systems:
        yield from score_rows(
            system, benchmark, pair_scores(run.model(system), benchmark.pairs), run.settings.resamples
        )
        run.forget(system)


def scorer_of(run: RunFolder, system: System) -> Scorer:
    return lambda benchmark: pair_scores(run.model(system), benchmark.pairs)


def scorer_of_name(run: RunFolder, name: str, beside: System) -> Scorer:
    """`model:vectors`, or a model, on the vectors of the system `beside` it if it has them."""
    model, _, vectors = name.partition(":")
    if not vectors and System(model, beside.vectors) in run.systems:
        vectors = beside.vectors
    return scorer_of(run, run.system(model, vectors or None))


def scorer_of_file(run: RunFolder, path: Path, encoding: str) -> Scorer:
    scores = read_scored_pairs(path, encoding, run.reader)
    return lambda benchmark: as_ranks(look_up(scores, *compared_phrases(benchmark.pairs, in_word_space=False)))


def compare(run: RunFolder, first: Scorer, second: Scorer, benchmark: str | None) -> list[Difference]:
    rows = []
    for each in stored_benchmarks(run, [benchmark] if benchmark else []):
        rows += covered_differences(each, first(each), second(each), run.settings.resamples)
    if not rows:
        raise InputError("There is no benchmark of which both sides score at least half")
    return rows
