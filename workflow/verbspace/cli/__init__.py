"""The `verbspace` command. Each command imports just what it needs, so that a query starts quickly."""

import io
import sys
import warnings

import typer

from verbspace.cli import asking, clauses, corpus, scoring, upkeep
from verbspace.cli import words as about_words
from verbspace.io.errors import FAILURE_MARK, InputError, plain_cause
from verbspace.io.processes import set_up_process

app = typer.Typer(
    help="Models of a verb with its subject and object.",
    context_settings={"help_option_names": ["-h", "--help"]},
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (corpus, about_words, clauses, asking, scoring, upkeep):
    app.add_typer(group.commands)


def _as_typer_reads_them(words: list[str]) -> list[str]:
    """`--configfile a b` names two files, as it does for Snakemake. And `- draw sword` is a phrase, not an option."""
    rewritten: list[str] = []
    for word in words:
        follows_a_configfile = rewritten[-2:-1] == ["--configfile"]
        if follows_a_configfile and not word.startswith("-"):
            rewritten.append("--configfile")
        rewritten.append(f" {word}" if word.startswith("- ") else word)
    return rewritten


def _run_command(words: list[str]) -> int:
    ours = words.index("--") if words[:1] == ["run"] and "--" in words else len(words)
    try:
        app(_as_typer_reads_them(words[:ours]), prog_name="verbspace", obj=words[ours + 1 :])
    except SystemExit as ended:
        return int(ended.code or 0)
    return 0


def main(words: list[str] | None = None) -> int:
    set_up_process()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_: print(f"Note: {message}", file=sys.stderr)
            return _run_command(sys.argv[1:] if words is None else words)
    except (InputError, OSError) as error:
        print(FAILURE_MARK + plain_cause(error), file=sys.stderr)
        return 1
