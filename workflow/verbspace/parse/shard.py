"""The steps that fetch a parser's model and parse one shard of text."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa

from verbspace.data.parses import PARSES, parse_table
from verbspace.io.tables import read_tables, write_tables
from verbspace.parse.base import Parser, make_parser
from verbspace.settings.stages import ParserSettings


def parse_batches(parser: Parser, batches: Iterable[pa.Table]) -> Iterator[pa.Table]:
    sentences = 0
    for units in batches:
        tokens = parser.parse(units["text"].combine_chunks())
        yield parse_table(units, tokens, sentences)
        sentences += int(tokens.starts_sentence.sum())


def download_model(parser: ParserSettings, language: str, done: Path) -> None:
    """A step of its own, so that parse jobs do not race to do it."""
    make_parser(parser, language).download()
    done.touch()


def parse_shard(text: Path, parser: ParserSettings, language: str, out: Path) -> None:
    write_tables(out, PARSES, parse_batches(make_parser(parser, language), read_tables(text)))
