"""A function for each command. Each imports just what it needs, so that a query starts quickly."""

import json
import math
import os
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from verbspace import InputError, load
from verbspace.spreadsheets import decimals, tsv
from verbspace.step import spare_pandas


def _print_rows(options: Namespace, columns: Sequence[str], rows: Iterable[Mapping[str, Any]], digits: int = 4) -> None:
    if options.json:
        blanked = [
            {key: None if isinstance(row[key], float) and math.isnan(row[key]) else row[key] for key in columns}
            for row in rows
        ]
        print(json.dumps(blanked, ensure_ascii=False, indent=1))
    else:
        sys.stdout.write(tsv(columns, rows, digits))


def _print_frame(options: Namespace, frame: Any) -> None:
    _print_rows(options, list(frame.columns), frame.to_dict("records"))


def _config(options: Namespace, **given: str) -> dict[str, Any]:
    from verbspace.config import merged, read_yaml, resolve

    spare_pandas()
    overlay: dict[str, Any] = {}
    for path in options.configfile:
        overlay = merged(overlay, read_yaml(path))
    given_here: dict[str, Any] = {"corpus": options.corpus, "language": options.language, **given}
    given_here["parser"] = options.parser_model and {"model": options.parser_model}
    overlay = merged(overlay, {key: value for key, value in given_here.items() if value})
    if "corpus" not in overlay:
        raise InputError("Name a corpus, or give a --configfile that has one")
    config = resolve(overlay, Path.cwd())
    flags = {key: value for key in ("format", "encoding", "layout", "text_column") if (value := getattr(options, key))}
    config["corpus"] = [entry | flags for entry in config["corpus"]]
    return config


def run(options: Namespace) -> None:
    from verbspace.launch import workflow_command

    command = workflow_command(_config(options, output=options.out), str(options.cores or "all"), options.snakemake)
    os.execv(command[0], command)


def _note_skipped(skipped: Counter[str]) -> None:
    from verbspace.corpus.layout import skipped_lines

    for line in skipped_lines(skipped):
        print(f"Note: {line}", file=sys.stderr)


def parse(options: Namespace) -> None:
    from verbspace.parse.files import read_parses
    from verbspace.parse.schema import PARSES
    from verbspace.storage import write_tables

    if options.out.exists():
        raise InputError(f"{options.out} already exists")
    skipped: Counter[str] = Counter()
    write_tables(options.out, PARSES, read_parses(_config(options), skipped))
    _note_skipped(skipped)


def triples(options: Namespace) -> None:
    from verbspace.triples.files import count_triples

    skipped: Counter[str] = Counter()
    table = count_triples(_config(options), skipped)
    rows = (row for batch in table.to_batches(1 << 16) for row in batch.to_pylist())
    _print_rows(options, ["subject", "verb", "object", "count"], rows)
    _note_skipped(skipped)


def similarity(options: Namespace) -> None:
    left, right = options.phrases
    print(decimals(load(options.dir).similarity(left, right, options.model, options.vectors), 6))


def plausibility(options: Namespace) -> None:
    if math.isnan(value := load(options.dir).plausibility(options.phrases[0])):
        raise InputError("A word of this phrase is too rare to have a vector")
    print(decimals(value))


def paraphrase(options: Namespace) -> None:
    _print_frame(
        options, load(options.dir).paraphrases(options.phrases[0], options.top, options.model, options.vectors)
    )


def profile(options: Namespace) -> None:
    _print_frame(options, load(options.dir).profile(options.verb, options.top))


def examples(options: Namespace) -> None:
    _print_frame(options, load(options.dir).examples(options.phrases[0], options.top))


def explain(options: Namespace) -> None:
    left, right = options.phrases
    _print_frame(options, load(options.dir).explain(left, right, options.top, options.model, options.vectors))


def score(options: Namespace) -> None:
    from verbspace.phrases import Phrase
    from verbspace.queries.pair_files import read_pairs

    pairs = read_pairs(options.file, options.encoding)
    scores = load(options.dir).score(pairs, options.model, options.vectors)
    rows = []
    for pair, value in zip(pairs, scores.tolist(), strict=True):
        sides = [side._asdict() if isinstance(side, Phrase) else {"phrase": side} for side in pair]
        rows.append(
            {f"{key}{number}": word for number, side in enumerate(sides, 1) for key, word in side.items()}
            | {"score": value}
        )
    if not rows:
        raise InputError(f"{options.file}: no pairs under the header")
    _print_rows(options, [key for key in rows[0] if "modifier" not in key or any(row[key] for row in rows)], rows, 6)


def evaluate(options: Namespace) -> None:
    columns = dict(column.partition("=")[::2] for column in options.column)
    _print_frame(
        options, load(options.dir).evaluate(options.file, options.model, options.vectors, columns, options.encoding)
    )


def compare(options: Namespace) -> None:
    _print_frame(
        options,
        load(options.dir).compare(options.against, options.model, options.vectors, options.benchmark, options.encoding),
    )


def export(options: Namespace) -> None:
    from verbspace.queries.folder import RunFolder
    from verbspace.queries.sentences import conllu

    sys.stdout.writelines(conllu(RunFolder(options.dir)))


def audit(options: Namespace) -> int:
    from verbspace.audit import check

    faults = check.faults(options.dir)
    if options.against:
        faults += [f"in {options.against}: {fault}" for fault in check.faults(options.against)]
        faults += check.differences(options.dir, options.against, options.tolerance)
    elif options.rebuild:
        faults += check.rebuild(options.dir, options.tolerance)
    print("\n".join(faults) or "The audit found nothing wrong.")
    return int(bool(faults))
