"""Logical triples straight from corpus files, with no run folder."""

from collections import Counter

import pyarrow as pa

from verbspace.artifacts import Config
from verbspace.counts.tables import COUNTED
from verbspace.errors import InputError
from verbspace.parse.files import read_parses
from verbspace.triples.extract import Extraction
from verbspace.words import Spelling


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
        paths = ", ".join(entry["path"] for entry in config["corpus"])
        raise InputError(f"The corpus has no verbs with a subject or an object: {paths}")
    return total.sort_by([("count", "descending"), *((key, "ascending") for key in ("subject", "verb", "object"))])
