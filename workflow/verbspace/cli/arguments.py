"""The command line's grammar and help."""

import argparse
from pathlib import Path

PHRASE = "`subject verb object`, two of them, or a plain sentence"


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def _corpus_options(command: argparse.ArgumentParser) -> None:
    formats = ["auto", "text", "jsonl", "parquet", "wikiextractor", "conllu", "conllx", "ukwac"]
    command.add_argument("--format", choices=formats, help="default: from the extension, or else the first line")
    command.add_argument("--encoding", help="default: Latin-1 for ukWaC, UTF-8 for the rest")
    command.add_argument("--layout", choices=["auto", "lines", "paragraphs"], help="what a line break means")
    command.add_argument("--text-column", help="in JSON Lines and Parquet (default: text)")
    command.add_argument("--language", help="an ISO code (default: en)")
    command.add_argument("--parser-model", help="a spaCy model, by name or folder")
    command.add_argument("--configfile", type=Path, nargs="+", action="extend", default=[], help="overlays, in order")


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="verbspace", description="Models of a verb with its subject and object.")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def add(name: str, purpose: str, example: str, *takes: str) -> argparse.ArgumentParser:
        command = commands.add_parser(
            name, help=purpose, description=purpose, epilog=f"example:\n  verbspace {name} {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )  # fmt: skip
        if "dir" in takes:
            command.add_argument("dir", type=Path, metavar="DIR", help="a finished run")
        for _ in range(takes.count("phrase")):
            command.add_argument("phrases", action="append", metavar="PHRASE", help=PHRASE)
        if "model" in takes:
            command.add_argument("--model", metavar="NAME", help="a model of the results table")
            command.add_argument("--vectors", metavar="NAME", help="its word vectors, if it has several sets")
        if "top" in takes:
            command.add_argument("--top", type=_positive, default=10, metavar="N", help="rows to show (default: 10)")
        if "encoding" in takes:
            command.add_argument("--encoding", default="utf-8", help="of the file (default: utf-8)")
        if "table" in takes:
            command.add_argument("--json", action="store_true", help="print JSON instead of TSV")
        return command

    run = add("run", "run the workflow on your own corpus", "texts/ --out results/mine -- --dry-run")
    run.add_argument(
        "corpus", nargs="*", metavar="CORPUS", help="files, folders or globs; after --, Snakemake's options"
    )
    run.add_argument("--out", required=True, metavar="DIR", help="a new folder, or that of an earlier run")
    run.add_argument("--cores", type=_positive, metavar="N", help="default: all")
    _corpus_options(run)

    triples = add("triples", "count the logical triples of corpus files", "treebank.conllu", "table")
    triples.add_argument("corpus", nargs="+", metavar="FILE")
    _corpus_options(triples)

    parse = add(
        "parse", "parse corpus files into one Parquet file, with no run folder", "story.txt --out story.parquet"
    )
    parse.add_argument("corpus", nargs="+", metavar="FILE")
    parse.add_argument("--out", type=Path, required=True, metavar="FILE", help="a new file")
    _corpus_options(parse)

    pair = 'results/demo "man draw sword" "man attract sword"'
    add("similarity", "print the score of two phrases", pair, "dir", "phrase", "phrase", "model")
    add(
        "paraphrase",
        "list verbs that can stand in for a verb in context",
        'results/demo "manager run company"',
        "dir",
        "phrase",
        "model",
        "top",
        "table",
    )
    add(
        "profile", "list a verb's typical subjects and objects", "results/demo draw", "dir", "top", "table"
    ).add_argument("verb", metavar="VERB")
    add("plausibility", "print how well a verb suits its arguments", 'results/demo "man draw sword"', "dir", "phrase")
    add(
        "examples",
        "show the corpus sentences behind a phrase",
        'results/demo "draw sword"',
        "dir",
        "phrase",
        "top",
        "table",
    )
    add("explain", "show the words behind a score", pair, "dir", "phrase", "phrase", "model", "top", "table")

    score = add("score", "score a file of pairs", "results/demo pairs.tsv", "dir", "model", "encoding", "table")
    score.add_argument(
        "file", type=Path, metavar="FILE", help="two tab-separated phrases a line, or a benchmark's layout"
    )

    evaluate = add(
        "evaluate",
        "score a run against a file of ratings",
        "results/demo ratings.csv --model add",
        "dir",
        "model",
        "encoding",
        "table",
    )
    evaluate.add_argument("file", type=Path, metavar="FILE", help="a published layout, or your own with --column")
    evaluate.add_argument("--column", action="append", default=[], metavar="ROLE=NAME", help="such as rating=mean")

    compare = add(
        "compare",
        "test the difference between two sets of scores",
        "results/demo add --model factorized-concat",
        "dir",
        "model",
        "encoding",
        "table",
    )
    compare.add_argument("against", metavar="OTHER", help="MODEL, MODEL:VECTORS, another run, or a file of scores")
    compare.add_argument("--benchmark", metavar="NAME", help="default: all that the run has")

    add("export", "print the stored parses as CoNLL-U", "results/demo > demo.conllu", "dir")

    audit = add("audit", "check a run against its manifest, another run, or a rebuild", "results/demo --rebuild", "dir")
    other = audit.add_mutually_exclusive_group()
    other.add_argument("--against", type=Path, metavar="OTHER", help="name the first stage at which two runs differ")
    other.add_argument("--rebuild", action="store_true", help="run again in a scratch folder, and compare")
    audit.add_argument("--tolerance", type=float, default=0.03, help="on each score, across processors (default: 0.03)")
    return top
