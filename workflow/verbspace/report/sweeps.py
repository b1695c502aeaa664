"""The stage that gathers the sweeps' scores into sweeps.tsv."""

from pathlib import Path

from verbspace.dag.sweeps import Variants
from verbspace.queries.folder import RunFolder
from verbspace.report.results import Row, read_rows
from verbspace.scores.evaluate import SCORES
from verbspace.spreadsheets import tsv
from verbspace.storage import write_text


def sweep_rows(run: RunFolder) -> list[Row]:
    variants = Variants(run.config)
    return [
        {"sweep": point.sweep, "setting": point.setting, "at": str(point.value), "folder": point.folder} | row
        for point in variants.points
        for row in read_rows([run.folder / variants.path(point.folder, "scores", point.vectors, point.model)])
        if row["benchmark"] in run.config["sweep_benchmarks"]
    ]


def run(config: Path, out: Path) -> None:
    write_text(out, tsv(["sweep", "setting", "at", *SCORES.names], sweep_rows(RunFolder(config.parent))))
