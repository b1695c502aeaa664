"""Logical triples straight from corpus files, with no run folder."""

from collections import Counter
from collections.abc import Iterator

import pyarrow as pa

from verbspace.artifacts import Config
from verbspace.config import parser_settings
from verbspace.corpus.batches import BATCH_WORDS, numbered, text_batches, tree_batches
from verbspace.corpus.sources import PARSED_FORMATS, find_sources
from verbspace.counts.tables import COUNTED
from verbspace.errors import InputError
from verbspace.parse.shard import load_parser, parse_batches
from verbspace.triples.extract import Extraction
from verbspace.words import Spelling


def read_parses(config: Config, skipped: Counter[str]) -> Iterator[pa.Table]:
    sources = [source.settled() for source in find_sources(config["corpus"])]
    parsed = [source for source in sources if source.format in PARSED_FORMATS]
    yield from numbered(table for _, table in tree_batches(parsed, skipped, BATCH_WORDS))
    if raw := [source for source in sources if source.format not in PARSED_FORMATS]:
        if config["parser"]["backend"] != "spacy":
            raise InputError(
                "Stanza runs in its own environment. Parse with `verbspace run`, then give this command "
                "the output of `verbspace export`; or name a spaCy model with --parser-model."
            )
        units = (table for _, table in text_batches(raw, skipped, BATCH_WORDS))
        yield from parse_batches(load_parser(parser_settings(config)), units)


def _added(tables: list[pa.Table]) -> pa.Table:
    keys = list(COUNTED["triples"])
    total = pa.concat_tables(tables).group_by(keys, use_threads=False).aggregate([("count", "sum")])
    return total.rename_columns({"count_sum": "count"})


def count_triples(config: Config, skipped: Counter[str]) -> pa.Table:
    """Most frequent first."""
    schema = pa.schema([*((key, pa.string()) for key in COUNTED["triples"]), ("count", pa.int64())])
    tables = [schema.empty_table()]
    for parses in read_parses(config, skipped):
        tables.append(Extraction(parses, config["language"], Spelling(**config["words"])).triple_counts().cast(schema))
        if sum(map(len, tables[1:])) > max(1 << 20, len(tables[0])):
            tables = [_added(tables)]
    if not len(total := _added(tables)):
        cause = "has no verbs with a subject or an object" if len(tables) > 1 else "is empty"
        raise InputError(f"The corpus {cause}: {', '.join(entry['path'] for entry in config['corpus'])}")
    return total.sort_by([("count", "descending"), *((key, "ascending") for key in ("subject", "verb", "object"))])
