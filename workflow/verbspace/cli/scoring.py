"""Commands that score a finished run, compare it, or check it."""

import tempfile
from pathlib import Path
from typing import Annotated

import typer

from verbspace.cli.common import AsJson, Encoding, Folder, ModelName, Table, VectorsName, example, open_run

commands = typer.Typer()


@commands.command(epilog=example("score results/demo pairs.tsv"))
def score(
    folder: Folder,
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Two tab-separated phrases a line, or a benchmark's layout.")
    ],
    model: ModelName = None,
    vectors: VectorsName = None,
    encoding: Encoding = "utf-8",
    as_json: AsJson = False,
) -> None:
    """Score a file of pairs."""
    from verbspace.scores.pair_files import read_pairs, scored_pair_table

    pairs = read_pairs(file, encoding)
    scores = open_run(folder).score(pairs, model, vectors)
    Table(*scored_pair_table(pairs, scores.tolist())).print(as_json, digits=6)


@commands.command(epilog=example("pairs results/demo --benchmark gs2011 > pairs.tsv"))
def pairs(
    folder: Folder,
    benchmark: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Once for each. Default: all that the run has.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Print the benchmarks' pairs, for another system to score.

    Fill in the `score` column, and name the file as `models: {NAME: {scores: FILE}}`.
    """
    open_run(folder).pairs(*benchmark or ()).print(as_json)


@commands.command(epilog=example("evaluate results/demo ratings.csv --model add"))
def evaluate(
    folder: Folder,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A published layout, or your own with --column.")],
    column: Annotated[list[str] | None, typer.Option(metavar="ROLE=NAME", help="Such as rating=mean.")] = None,
    model: ModelName = None,
    vectors: VectorsName = None,
    encoding: Encoding = "utf-8",
    as_json: AsJson = False,
) -> None:
    """Score a run against a file of ratings."""
    columns = {role: name for role, _, name in (text.partition("=") for text in column or ())}
    open_run(folder).evaluate(file, model, vectors, columns, encoding).print(as_json)


@commands.command(epilog=example("compare results/demo add --model factorized-concat"))
def compare(
    folder: Folder,
    against: Annotated[
        str | None, typer.Argument(metavar="[OTHER]", help="MODEL, MODEL:VECTORS, another run, or a file of scores.")
    ] = None,
    model: ModelName = None,
    vectors: VectorsName = None,
    benchmark: Annotated[str | None, typer.Option(metavar="NAME", help="Default: all that the run has.")] = None,
    encoding: Encoding = "utf-8",
    as_json: AsJson = False,
) -> None:
    """Test the difference between two sets of scores.

    With no OTHER: between every two systems, or --model and each other one, corrected for multiple tests.
    """
    open_run(folder).compare(against, model, vectors, benchmark, encoding).print(as_json)


def _rebuild_faults(folder: Path, tolerance: float) -> list[str]:
    from verbspace.audit.check import differences, read_manifest
    from verbspace.runtime.launch import rebuild
    from verbspace.settings.root import Settings

    settings = Settings.model_validate(read_manifest(folder)["config"])
    with tempfile.TemporaryDirectory(prefix="verbspace-rebuild-") as scratch:
        if not rebuild(settings, Path(scratch)):
            return ["the rebuild failed"]
        return differences(folder, Path(scratch), tolerance)


@commands.command(epilog=example("audit results/demo --rebuild"))
def audit(
    folder: Folder,
    against: Annotated[
        Path | None, typer.Option(metavar="OTHER", help="Name the first stage at which two runs differ.")
    ] = None,
    rebuild: Annotated[bool, typer.Option("--rebuild", help="Run again in a scratch folder, and compare.")] = False,
    tolerance: Annotated[float, typer.Option(metavar="GAP", help="On each score, across processors.")] = 0.02,
) -> None:
    """Check a run against its manifest, another run, or a rebuild."""
    from verbspace.audit import check
    from verbspace.runtime.fingerprints import Fingerprints

    if against and rebuild:
        raise typer.BadParameter("give either --against or --rebuild")
    fingerprint = Fingerprints().of
    faults = check.faults(folder, fingerprint)
    if against:
        faults += [f"in {against}: {fault}" for fault in check.faults(against, fingerprint)]
        faults += check.differences(folder, against, tolerance)
    if rebuild:
        faults += _rebuild_faults(folder, tolerance)
    print("\n".join(faults) or "The audit found nothing wrong.")
    raise typer.Exit(1 if faults else 0)
