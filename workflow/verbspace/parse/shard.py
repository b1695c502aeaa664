"""Parse one shard of text."""

from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

import pyarrow as pa

from verbspace.parse.schema import PARSES, Parser, parse_table
from verbspace.storage import read_tables, write_tables


def load_parser(settings: dict[str, Any]) -> Parser:
    parser: Parser = import_module(f"verbspace.parse.{settings['backend']}_backend").load(**settings)
    return parser


def parse_batches(parser: Parser, batches: Iterable[pa.Table]) -> Iterator[pa.Table]:
    sentences = 0
    for units in batches:
        tokens = parser.parse(units["text"].combine_chunks())
        yield parse_table(units, tokens, sentences)
        sentences += int(tokens.starts_sentence.sum())


def run(text: Path, out: Path, parser: dict[str, Any]) -> None:
    write_tables(out, PARSES, parse_batches(load_parser(parser), read_tables(text)))
