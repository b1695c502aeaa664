"""Paired tests between a run's systems, another run's, and files of scores."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from verbspace.data.similarity import as_ranks
from verbspace.io.errors import InputError
from verbspace.queries.benchmarks import stored_benchmarks
from verbspace.queries.folder import RunFolder
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.evaluate import compared_phrases, pair_scores
from verbspace.scores.metrics import coverage, metrics
from verbspace.scores.outside import look_up
from verbspace.scores.pair_files import read_scored_pairs
from verbspace.scores.results import read_similarities
from verbspace.scores.significance import SIDES, Difference, Sampled, covered_differences, difference, family_wise
from verbspace.settings.entries import NO_VECTORS
from verbspace.settings.root import System

COLUMNS = (*SIDES, *Difference._fields)
ALL_PAIRS_COLUMNS = (*COLUMNS, "p_corrected", "p_by_verb_corrected")


class Scorer(NamedTuple):
    """`scores` gives one for each of a benchmark's pairs."""

    name: System
    scores: Callable[[Benchmark], np.ndarray]


def scorer_of(run: RunFolder, system: System) -> Scorer:
    return Scorer(system, lambda benchmark: pair_scores(run.model(system), benchmark))


def scorer_of_run(other: RunFolder, system: System) -> Scorer:
    return scorer_of(other, other.system(*system))._replace(
        name=system._replace(model=f"{system.model} of {other.folder}")
    )


def scorer_of_name(run: RunFolder, name: str, beside: System) -> Scorer:
    """`model:vectors`, or a model, on the vectors of the system `beside` it if it has them."""
    model, _, vectors = name.partition(":")
    if not vectors and System(model, beside.vectors) in run.systems:
        vectors = beside.vectors
    return scorer_of(run, run.system(model, vectors or None))


def scorer_of_file(run: RunFolder, path: Path, encoding: str) -> Scorer:
    scores = read_scored_pairs(path, encoding, run.reader)

    def looked_up(benchmark: Benchmark) -> np.ndarray:
        return as_ranks(look_up(scores, *compared_phrases(benchmark.pairs, in_word_space=False)))

    return Scorer(System(str(path), NO_VECTORS), looked_up)


def _some(rows: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    if not rows:
        raise InputError("There is no benchmark of which both sides score at least half")
    return rows


def compare(run: RunFolder, first: Scorer, second: Scorer, benchmark: str | None) -> list[tuple[Any, ...]]:
    rows = []
    for each in stored_benchmarks(run, [benchmark] if benchmark else []):
        differences = covered_differences(each, first.scores(each), second.scores(each), run.settings.resamples)
        rows += [(*first.name, *second.name, *row) for row in differences]
    return _some(rows)


def _sampled_metrics(
    run: RunFolder, systems: Iterable[System], benchmark: Benchmark
) -> dict[str, dict[System, Sampled]]:
    """From the stored similarities, of each system that has a score."""
    by_metric: dict[str, dict[System, Sampled]] = {}
    for system in systems:
        scores = read_similarities(run.file(f"similarities/{system.vectors}/{system.model}.parquet"), benchmark.name)
        if coverage(benchmark, scores).is_enough:
            for name, metric in metrics(benchmark, scores).items():
                by_metric.setdefault(name, {})[system] = Sampled.of(metric, run.settings.resamples)
    return by_metric


def _family(
    benchmark: str, metric: str, contests: Sequence[tuple[System, System]], sampled: Mapping[System, Sampled]
) -> Iterator[tuple[Any, ...]]:
    sides = [(sampled[first], sampled[second]) for first, second in contests]
    rows = [difference(benchmark, metric, *each) for each in sides]
    observed = np.array([row.difference for row in rows])
    item_gaps = np.array([first.by_item - second.by_item for first, second in sides])
    verb_gaps = np.array([first.by_verb - second.by_verb for first, second in sides])
    by_item = family_wise(observed, item_gaps, [row.p for row in rows]).tolist()
    by_verb = family_wise(observed, verb_gaps, [row.p_by_verb for row in rows]).tolist()
    for (first, second), row, *corrected in zip(contests, rows, by_item, by_verb, strict=True):
        yield *first, *second, *row, *corrected


def compare_all(run: RunFolder, model: str | None, vectors: str | None, benchmark: str | None) -> list[tuple[Any, ...]]:
    """Every two systems, or a `model` against each of the others. The tests of one metric are one family."""
    systems = run.matching(None, vectors)
    contests = list(combinations(systems, 2))
    if model:
        own = run.system(model, vectors)
        contests = [(own, other) for other in systems if other != own]
    if not contests:
        raise InputError("There is just one system here. Name another run, or a file of scores, to compare it with.")
    rows: list[tuple[Any, ...]] = []
    for each in stored_benchmarks(run, [benchmark] if benchmark else []):
        for metric, sampled in _sampled_metrics(run, systems, each).items():
            if scored := [contest for contest in contests if sampled.keys() >= set(contest)]:
                rows += _family(each.name, metric, scored, sampled)
    return _some(rows)
