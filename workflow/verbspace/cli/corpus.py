"""Commands that take corpus files through the workflow, or just through the parser."""

from pathlib import Path
from typing import Annotated

import typer

from verbspace.cli import reading
from verbspace.cli.common import example
from verbspace.io.errors import InputError

commands = typer.Typer()


@commands.command(epilog=example("run texts/ --out results/mine -- --dry-run"))
def run(
    context: typer.Context,
    out: Annotated[str, typer.Option(metavar="DIR", help="A new folder, or that of an earlier run.")],
    corpus: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CORPUS]...", help="Files, folders or globs. After --, Snakemake's options."),
    ] = None,
    cores: Annotated[int | None, typer.Option(min=1, metavar="N", help="Default: all.")] = None,
    benchmarks: Annotated[
        bool, typer.Option("--benchmarks", help="Also build the papers' models, and score all against human ratings.")
    ] = False,
    format: reading.Format = None,
    encoding: reading.Encoding = None,
    layout: reading.Layout = None,
    text_column: reading.TextColumn = None,
    language: reading.Language = None,
    no_language_check: reading.NoLanguageCheck = False,
    parser_model: reading.ParserModel = None,
    configfile: reading.ConfigFiles = None,
) -> None:
    """Run the workflow on your own corpus."""
    settings = reading.settings_from(context.params, output=out, benchmark_table=benchmarks)
    from verbspace.runtime.launch import run_workflow

    raise typer.Exit(run_workflow(settings, cores, snakemake_options=context.obj))


@commands.command(epilog=example("parse story.txt --out story.parquet"))
def parse(
    context: typer.Context,
    corpus: Annotated[list[str], typer.Argument(metavar="FILE...", help="Files, folders or globs.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="A new file.")],
    format: reading.Format = None,
    encoding: reading.Encoding = None,
    layout: reading.Layout = None,
    text_column: reading.TextColumn = None,
    language: reading.Language = None,
    no_language_check: reading.NoLanguageCheck = False,
    parser_model: reading.ParserModel = None,
    configfile: reading.ConfigFiles = None,
) -> None:
    """Parse corpus files into one Parquet file."""
    from verbspace.corpus.findings import Findings
    from verbspace.data.parses import PARSES
    from verbspace.io.tables import write_tables
    from verbspace.parse.files import read_parses

    if out.exists():
        raise InputError(f"{out} already exists")
    findings = Findings()
    write_tables(out, PARSES, read_parses(reading.settings_from(context.params), findings))
    reading.print_notes(findings)
