"""The step that gathers the sweeps' scores into sweeps.tsv."""

from collections.abc import Collection, Sequence
from pathlib import Path

from verbspace.io.files import write_text
from verbspace.io.tsv import tsv
from verbspace.scores.results import Score, read_scores
from verbspace.settings.root import SweepRow

type SweepScore = tuple[SweepRow, Score]


def read_sweep_scores(rows: Sequence[SweepRow], files: Sequence[Path], benchmarks: Collection[str]) -> list[SweepScore]:
    """A file that is shared with the main run has more benchmarks than the sweeps ask for."""
    return [
        (row, score)
        for row, file in zip(rows, files, strict=True)
        for score in read_scores([file])
        if score.benchmark in benchmarks
    ]


def write_sweep_table(scores: list[Path], rows: list[SweepRow], benchmarks: list[str], out: Path) -> None:
    lines = [
        {"sweep": row.sweep, "setting": row.setting, "at": str(row.value), **score._asdict()}
        for row, score in read_sweep_scores(rows, scores, benchmarks)
    ]
    write_text(out, tsv(["sweep", "setting", "at", *Score._fields], lines))
