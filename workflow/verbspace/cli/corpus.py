"""Commands that start from corpus files."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from verbspace.cli.common import AsJson, Table, example
from verbspace.io.errors import InputError
from verbspace.settings.formats import FORMAT_CHOICES, LAYOUT_CHOICES

if TYPE_CHECKING:
    from verbspace.settings.root import Settings

commands = typer.Typer()

Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="Files, folders or globs.")]
Format = Annotated[
    str | None,
    typer.Option(
        "--format", metavar="NAME", help=f"{', '.join(FORMAT_CHOICES)}. Default: by the extension or first line."
    ),
]
Encoding = Annotated[str | None, typer.Option(metavar="NAME", help="Default: Latin-1 for ukWaC, else UTF-8.")]
Layout = Annotated[
    str | None, typer.Option(metavar="NAME", help=f"What a line break means: {', '.join(LAYOUT_CHOICES)}.")
]
TextColumn = Annotated[str | None, typer.Option(metavar="NAME", help="In JSON Lines and Parquet. Default: text.")]
Language = Annotated[str | None, typer.Option(metavar="CODE", help="An ISO code. Default: en.")]
ParserModel = Annotated[str | None, typer.Option(metavar="NAME", help="A spaCy model, by name or folder.")]
ConfigFiles = Annotated[list[Path] | None, typer.Option(metavar="FILE...", help="Overlays, in order.")]

SOURCE_OPTIONS = ("format", "encoding", "layout", "text_column")


def _settings(given: dict[str, Any], **more: object) -> "Settings":
    """From the options that these commands share. They count last, after every overlay."""
    from verbspace.runtime.configure import resolve
    from verbspace.runtime.overlays import Overlay

    keys = {"corpus": list(given["corpus"] or ()), "language": given["language"], **more}
    if given["parser_model"]:
        keys["parser"] = {"model": given["parser_model"]}
    overlays = [Overlay.read(Path(file)) for file in given["configfile"] or ()]
    overlays.append(Overlay({key: value for key, value in keys.items() if value}))
    if not any("corpus" in overlay.content for overlay in overlays):
        raise InputError("Name a corpus, or give a --configfile that has one")
    settings = resolve(overlays, Path.cwd())
    if reading := {option: given[option] for option in SOURCE_OPTIONS if given[option]}:
        overlays.append(Overlay({"corpus": [entry.model_dump() | reading for entry in settings.corpus]}))
        settings = resolve(overlays, Path.cwd())
    return settings


def _note_skipped(skipped: Counter[str]) -> None:
    from verbspace.corpus.layout import skipped_lines

    for line in skipped_lines(skipped):
        print(f"Note: {line}", file=sys.stderr)


@commands.command(epilog=example("run texts/ --out results/mine -- --dry-run"))
def run(
    context: typer.Context,
    out: Annotated[str, typer.Option(metavar="DIR", help="A new folder, or that of an earlier run.")],
    corpus: Annotated[
        list[str] | None,
        typer.Argument(metavar="[CORPUS]...", help="Files, folders or globs. After --, Snakemake's options."),
    ] = None,
    cores: Annotated[int | None, typer.Option(min=1, metavar="N", help="Default: all.")] = None,
    format: Format = None,
    encoding: Encoding = None,
    layout: Layout = None,
    text_column: TextColumn = None,
    language: Language = None,
    parser_model: ParserModel = None,
    configfile: ConfigFiles = None,
) -> None:
    """Run the workflow on your own corpus."""
    settings = _settings(context.params, output=out)
    from verbspace.runtime.launch import run_workflow

    raise typer.Exit(run_workflow(settings, cores, snakemake_options=context.obj))


@commands.command(epilog=example("triples treebank.conllu"))
def triples(
    context: typer.Context,
    corpus: Files,
    as_json: AsJson = False,
    format: Format = None,
    encoding: Encoding = None,
    layout: Layout = None,
    text_column: TextColumn = None,
    language: Language = None,
    parser_model: ParserModel = None,
    configfile: ConfigFiles = None,
) -> None:
    """Count the logical triples of corpus files."""
    from verbspace.data.phrases import SLOTS
    from verbspace.triples.files import count_triples

    skipped: Counter[str] = Counter()
    counts = count_triples(_settings(context.params), skipped).select([*SLOTS, "count"])
    rows = (row for batch in counts.to_batches(1 << 16) for row in zip(*batch.to_pydict().values(), strict=True))
    Table(counts.column_names, rows).print(as_json)
    _note_skipped(skipped)


@commands.command(epilog=example("parse story.txt --out story.parquet"))
def parse(
    context: typer.Context,
    corpus: Files,
    out: Annotated[Path, typer.Option(metavar="FILE", help="A new file.")],
    format: Format = None,
    encoding: Encoding = None,
    layout: Layout = None,
    text_column: TextColumn = None,
    language: Language = None,
    parser_model: ParserModel = None,
    configfile: ConfigFiles = None,
) -> None:
    """Parse corpus files into one Parquet file."""
    from verbspace.data.parses import PARSES
    from verbspace.io.tables import write_tables
    from verbspace.parse.files import read_parses

    if out.exists():
        raise InputError(f"{out} already exists")
    skipped: Counter[str] = Counter()
    write_tables(out, PARSES, read_parses(_settings(context.params), skipped))
    _note_skipped(skipped)
