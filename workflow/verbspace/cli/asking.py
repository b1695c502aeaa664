"""Commands that ask a finished run about words and phrases."""

import math
from typing import Annotated

import typer

from verbspace.cli.common import AsJson, Folder, ModelName, PhraseText, Top, VectorsName, example, open_run, write
from verbspace.io.errors import InputError
from verbspace.io.tsv import decimals

commands = typer.Typer()


@commands.command(epilog=example('similarity results/demo "man draw sword" "man attract sword"'))
def similarity(
    folder: Folder, left: PhraseText, right: PhraseText, model: ModelName = None, vectors: VectorsName = None
) -> None:
    """Print the score of two phrases."""
    print(decimals(open_run(folder).similarity(left, right, model, vectors), 6))


@commands.command(epilog=example('paraphrase results/demo "manager run company"'))
def paraphrase(
    folder: Folder,
    phrase: PhraseText,
    model: ModelName = None,
    vectors: VectorsName = None,
    top: Top = 10,
    as_json: AsJson = False,
) -> None:
    """List verbs that can stand in for a verb in context."""
    open_run(folder).paraphrases(phrase, top, model, vectors).print(as_json)


@commands.command(epilog=example("profile results/demo draw"))
def profile(
    folder: Folder, verb: Annotated[str, typer.Argument(metavar="VERB")], top: Top = 10, as_json: AsJson = False
) -> None:
    """List a verb's typical subjects and objects."""
    open_run(folder).profile(verb, top).print(as_json)


@commands.command(epilog=example('plausibility results/demo "man draw sword"'))
def plausibility(folder: Folder, phrase: PhraseText) -> None:
    """Print how well a verb suits its arguments."""
    value = open_run(folder).plausibility(phrase)
    if math.isnan(value):
        raise InputError("A word of this phrase is too rare to have a vector")
    print(decimals(value))


@commands.command(epilog=example('examples results/demo "draw sword"'))
def examples(folder: Folder, phrase: PhraseText, top: Top = 10, as_json: AsJson = False) -> None:
    """Show the corpus sentences behind a phrase."""
    open_run(folder).examples(phrase, top).print(as_json)


@commands.command(epilog=example('explain results/demo "man draw sword" "man attract sword"'))
def explain(
    folder: Folder,
    left: PhraseText,
    right: PhraseText,
    model: ModelName = None,
    vectors: VectorsName = None,
    top: Top = 10,
    as_json: AsJson = False,
) -> None:
    """Show the words behind a score."""
    open_run(folder).explain(left, right, top, model, vectors).print(as_json)


@commands.command(epilog=example("export results/demo > demo.conllu"))
def export(folder: Folder) -> None:
    """Print the stored parses as CoNLL-U."""
    from verbspace.queries.folder import RunFolder
    from verbspace.queries.sentences import conllu

    write(conllu(RunFolder(folder)))
