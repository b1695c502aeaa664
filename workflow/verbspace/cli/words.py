"""Commands that show how a corpus uses a word."""

from pathlib import Path
from typing import Annotated

import typer

from verbspace.cli.common import AsJson, Folder, PhraseText, Top, example, open_run

commands = typer.Typer()

Verb = Annotated[str, typer.Argument(metavar="VERB")]
AsText = Annotated[
    bool | None, typer.Option("--text/--tsv", help="Default: text for a terminal, and TSV for a pipe or a file.")
]


@commands.command(epilog=example("senses results/demo draw"))
def senses(folder: Folder, verb: Verb, top: Top = 5, as_text: AsText = None, as_json: AsJson = False) -> None:
    """List a verb's senses, with their nouns, paraphrases and examples."""
    open_run(folder).senses(verb, top).show(as_text, as_json)


@commands.command(epilog=example('sense results/demo "The speech drew applause."'))
def sense(folder: Folder, phrase: PhraseText, as_json: AsJson = False) -> None:
    """Say which sense of its verb a phrase has."""
    open_run(folder).sense(phrase).print(as_json)


@commands.command(epilog=example("sketch results/demo raise --against lift"))
def sketch(
    folder: Folder,
    word: Annotated[str, typer.Argument(metavar="WORD", help="A verb or a noun.")],
    against: Annotated[str | None, typer.Option(metavar="WORD", help="Show how the two differ.")] = None,
    word_class: Annotated[
        str | None, typer.Option("--as", metavar="CLASS", help="verb or noun. Default: the commoner.")
    ] = None,
    top: Top = 10,
    as_text: AsText = None,
    as_json: AsJson = False,
) -> None:
    """Show the words that go with a word, in each relation."""
    open_run(folder).sketch(word, against, top, word_class).show(as_text, as_json)


@commands.command(epilog=example("contrast my-run --by year 1945..1979 1980..2006 --verb fight"))
def contrast(
    folder: Folder,
    sides: Annotated[
        list[str] | None, typer.Argument(metavar="[A B | OTHER]", help="Two values or ranges of --by, or another run.")
    ] = None,
    by: Annotated[str | None, typer.Option(metavar="COLUMN", help="Of the metadata, or folder or file_name.")] = None,
    verb: Annotated[str | None, typer.Option(metavar="WORD", help="Contrast its objects, and not triples.")] = None,
    noun: Annotated[str | None, typer.Option(metavar="WORD", help="Contrast its roles, and not triples.")] = None,
    unit: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="Documents that share its value count as one.")
    ] = None,
    top: Top = 10,
    as_json: AsJson = False,
) -> None:
    """List what marks each of two parts of a corpus, or of two runs.

    With --by and --verb but no sides: the verb's senses over that column's time.
    """
    open_run(folder).contrast(*sides or (), by=by, verb=verb, noun=noun, unit=unit, top=top).print(as_json)


@commands.command(epilog=example('examples results/demo "draw sword"'))
def examples(folder: Folder, phrase: PhraseText, top: Top = 10, as_json: AsJson = False) -> None:
    """Show the best corpus sentences for a phrase."""
    open_run(folder).examples(phrase, top).print(as_json)


@commands.command(epilog=example("profile results/demo draw"))
def profile(folder: Folder, verb: Verb, top: Top = 10, as_json: AsJson = False) -> None:
    """List a verb's typical subjects and objects."""
    open_run(folder).profile(verb, top).print(as_json)


@commands.command(epilog=example("explore results/demo"))
def explore(
    folder: Folder,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="A new folder. Default: explorer/ in the run.")
    ] = None,
) -> None:
    """Write a site of the run's words, which opens from disk. Print its address."""
    from verbspace.runtime.exploring import explore

    run = open_run(folder)
    with run.snapshot.answering():
        print((explore(run.files, out) / "index.html").absolute().as_uri())
