"""Commands that list who did what to whom, from corpus files or from a finished run."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from verbspace.cli import reading
from verbspace.cli.common import AsJson, example, open_run, write
from verbspace.io.errors import InputError

if TYPE_CHECKING:
    import pyarrow as pa

    from verbspace.triples.flat import ClauseSource
    from verbspace.triples.listing import Selection

commands = typer.Typer()

Corpus = Annotated[list[str], typer.Argument(metavar="FILE...|DIR", help="Files, folders or globs; or a finished run.")]
Verbs = Annotated[list[str] | None, typer.Option("--verb", metavar="LEMMA", help="Only this verb. Can be repeated.")]
Nouns = Annotated[
    list[str] | None, typer.Option("--noun", metavar="LEMMA", help="Only with this noun, in any role. Can be repeated.")
]
Where = Annotated[
    list[str] | None,
    typer.Option(metavar="COLUMN=VALUE", help="Only with this value. Repeat a column to allow several."),
]
Out = Annotated[Path | None, typer.Option(metavar="FILE", help="A new .parquet, .tsv or .json file. Default: print.")]


def _selection(given: dict[str, Any]) -> Selection:
    from verbspace.triples.listing import Selection

    where: dict[str, list[object]] = {}
    for condition in given["where"] or ():
        column, sign, value = condition.partition("=")
        if not sign:
            raise InputError(f"--where takes COLUMN=VALUE, not {condition!r}")
        where.setdefault(column, []).append(value)
    return Selection(given["verbs"] or None, given["nouns"] or None, where)


@contextmanager
def _source(given: dict[str, Any]) -> Iterator[ClauseSource]:
    from verbspace.corpus.findings import Findings
    from verbspace.io.folders import is_run_folder

    first, *others = given["corpus"]
    if not others and is_run_folder(Path(first)):
        from verbspace.queries.clauses import RunClauses

        if unused := [option for option in reading.OPTIONS if given[option]]:
            raise InputError(f"{first} is a finished run, so --{unused[0].replace('_', '-')} can change nothing")
        run = open_run(Path(first))
        with run.snapshot.answering():
            yield RunClauses(run.files)
    else:
        from verbspace.parse.files import local_corpus
        from verbspace.triples.files import FileClauses

        findings = Findings()
        with local_corpus(reading.settings_from(given)) as corpus:
            yield FileClauses(corpus, findings)
        reading.print_notes(findings)


def _require_new_file(out: Path | None) -> None:
    if out and out.exists():
        raise InputError(f"{out} already exists")
    if out and out.suffix.lower() not in (".parquet", ".tsv", ".json"):
        raise InputError(f"{out}: --out takes a .parquet, .tsv or .json file")


def _give(schema: pa.Schema, tables: Iterable[pa.Table], out: Path | None, as_json: bool) -> None:
    from verbspace.io import table_text
    from verbspace.io.files import replacing
    from verbspace.io.tables import write_tables

    # A fault in the first batch then comes before any output.
    later = iter(tables)
    tables = chain(list(islice(later, 1)), later)
    suffix = out.suffix.lower() if out else ".json" if as_json else ".tsv"
    texts = table_text.as_json(tables) if suffix == ".json" else table_text.as_tsv(schema.names, tables)
    if out is None:
        write(texts)
    elif suffix == ".parquet":
        write_tables(out, schema, tables)
    else:
        with replacing(out) as scratch, scratch.open("w", encoding="utf-8") as file:
            file.writelines(texts)


@commands.command(epilog=example("clauses speeches.csv --verb raise --where party=Green"))
def clauses(
    context: typer.Context,
    corpus: Corpus,
    verbs: Verbs = None,
    nouns: Nouns = None,
    where: Where = None,
    out: Out = None,
    as_json: AsJson = False,
    format: reading.Format = None,
    encoding: reading.Encoding = None,
    layout: reading.Layout = None,
    text_column: reading.TextColumn = None,
    language: reading.Language = None,
    no_language_check: reading.NoLanguageCheck = False,
    parser_model: reading.ParserModel = None,
    configfile: reading.ConfigFiles = None,
) -> None:
    """List each verb with its arguments and sentence."""
    from verbspace.triples.listing import clause_tables

    _require_new_file(out)
    with _source(context.params) as source:
        _give(*clause_tables(source, _selection(context.params)), out, as_json)


@commands.command(epilog=example("triples speeches.csv --by party"))
def triples(
    context: typer.Context,
    corpus: Corpus,
    by: Annotated[
        list[str] | None,
        typer.Option(metavar="COLUMN", help="Count apart by any column of `clauses`. Can be repeated."),
    ] = None,
    verbs: Verbs = None,
    nouns: Nouns = None,
    where: Where = None,
    out: Out = None,
    as_json: AsJson = False,
    format: reading.Format = None,
    encoding: reading.Encoding = None,
    layout: reading.Layout = None,
    text_column: reading.TextColumn = None,
    language: reading.Language = None,
    no_language_check: reading.NoLanguageCheck = False,
    parser_model: reading.ParserModel = None,
    configfile: reading.ConfigFiles = None,
) -> None:
    """Count subjects, verbs and objects."""
    from verbspace.triples.listing import count_triples

    _require_new_file(out)
    with _source(context.params) as source:
        counts = count_triples(source, _selection(context.params), by or ())
    _give(counts.schema, [counts], out, as_json)
