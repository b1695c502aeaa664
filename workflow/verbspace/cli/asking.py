"""Commands that ask a finished run about phrases."""

import math
import os
from pathlib import Path
from typing import Annotated

import typer

from verbspace.cli.common import (
    AsJson,
    Encoding,
    Folder,
    ModelName,
    PhraseText,
    Top,
    VectorsName,
    example,
    open_run,
    write,
)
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
    opposites: Annotated[bool, typer.Option("--opposites", help="List the verb's opposites instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """List verbs that can stand in for a verb in context."""
    open_run(folder).paraphrases(phrase, top, model, vectors, opposites).print(as_json)


@commands.command(epilog=example('plausibility results/demo "man draw sword"'))
def plausibility(
    folder: Folder,
    phrase: Annotated[str, typer.Argument(metavar="PHRASE|FILE", help="A phrase, or a file with one on each line.")],
    parts: Annotated[bool, typer.Option("--parts", help="Show each role's part, as for a file.")] = False,
    encoding: Encoding = "utf-8",
    as_json: AsJson = False,
) -> None:
    """Print how well a verb's arguments suit it, and each other."""
    # No single word has a plausibility, so that is a file too.
    is_file = len(phrase.split()) == 1 or os.path.exists(phrase)  # noqa: PTH110
    one = [phrase] if parts or as_json else phrase
    answer = open_run(folder).plausibility(Path(phrase) if is_file else one, encoding)
    if not isinstance(answer, float):
        answer.print(as_json)
    elif math.isnan(answer):
        raise InputError("A word of this phrase is too rare to have a vector")
    else:
        print(decimals(answer))


@commands.command(epilog=example('complete results/demo "chef cut ? with knife"'))
def complete(
    folder: Folder,
    phrase: Annotated[str, typer.Argument(metavar="PHRASE", help="With `?` for its verb or one of its nouns.")],
    top: Top = 10,
    as_json: AsJson = False,
) -> None:
    """List the likeliest and the least likely words for a gap."""
    open_run(folder).complete(phrase, top).print(as_json)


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
