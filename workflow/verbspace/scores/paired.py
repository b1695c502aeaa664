"""The step that tests each model from outside the package against the run's default one."""

from pathlib import Path

from verbspace.io.files import write_text
from verbspace.io.tsv import tsv
from verbspace.scores.benchmark import read_available
from verbspace.scores.results import read_similarities
from verbspace.scores.significance import SIDES, Difference, covered_differences
from verbspace.settings.root import System

COLUMNS = (*SIDES, *Difference._fields)


def _system(similarities: Path) -> System:
    return System(model=similarities.stem, vectors=similarities.parent.name)


def write_paired_tests(
    challengers: list[Path], reference: list[Path], benchmarks: list[Path], resamples: int, out: Path
) -> None:
    """The first two are files of similarities. A run with no built-in model has no `reference`."""
    contests = [(challenger, against) for challenger in challengers for against in reference]
    available = read_available(benchmarks) if contests else []
    rows = []
    for challenger, against in contests:
        for benchmark in available:
            first = read_similarities(challenger, benchmark.name)
            second = read_similarities(against, benchmark.name)
            for difference in covered_differences(benchmark, first, second, resamples):
                cells = (*_system(challenger), *_system(against), *difference)
                rows.append(dict(zip(COLUMNS, cells, strict=True)))
    write_text(out, tsv(COLUMNS, rows))
