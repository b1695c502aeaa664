"""Parses straight from corpus files, with no run folder."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

import pyarrow as pa
import pyarrow.compute as pc

from verbspace.artifacts import Config
from verbspace.config import parser_settings
from verbspace.corpus.batches import BATCH_WORDS, numbered, text_batches, tree_batches
from verbspace.corpus.sources import PARSED_FORMATS, Source, find_sources
from verbspace.errors import InputError
from verbspace.parse.shard import load_parser, parse_batches


def _of_one_kind(sources: list[Source], config: Config, skipped: Counter[str]) -> Iterator[pa.Table]:
    if sources[0].format in PARSED_FORMATS:
        return numbered(table for _, table in tree_batches(sources, skipped, BATCH_WORDS))
    if config["parser"]["backend"] != "spacy":
        raise InputError(
            "Stanza runs in its own environment. Parse with `verbspace run`, then give this command "
            "the output of `verbspace export`; or name a spaCy model with --parser-model."
        )
    units = (table for _, table in text_batches(sources, skipped, BATCH_WORDS))
    return parse_batches(load_parser(parser_settings(config)), units)


def read_parses(config: Config, skipped: Counter[str]) -> Iterator[pa.Table]:
    """Parsed files come after raw ones. Files and sentences are numbered through both."""

    def is_parsed(source: Source) -> bool:
        return source.format in PARSED_FORMATS

    sources = sorted((source.settled() for source in find_sources(config["corpus"])), key=is_parsed)
    files = sentences = 0
    for group in (list(members) for _, members in groupby(sources, is_parsed)):
        firsts = {"file": files, "sentence": sentences}
        for table in _of_one_kind(group, config, skipped):
            for name, first in firsts.items():
                table = table.set_column(
                    table.column_names.index(name), name, pc.add(table[name], pa.scalar(first, pa.int32()))
                )
            if len(table):
                sentences = table["sentence"][-1].as_py() + 1
                yield table
        files += len(group)
    if not sentences:
        raise InputError(f"The corpus is empty: {', '.join(entry['path'] for entry in config['corpus'])}")
