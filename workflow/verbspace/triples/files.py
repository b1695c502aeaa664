"""Logical triples straight from corpus files, with no run folder."""

from collections import Counter

import pyarrow as pa

from verbspace.corpus.sources import listed_paths
from verbspace.data.counted import COUNTED
from verbspace.data.phrases import SLOTS
from verbspace.data.words import Spelling
from verbspace.io.errors import InputError
from verbspace.parse.files import read_parses
from verbspace.settings.root import Settings
from verbspace.triples.extraction import Extraction

KEYS = list(COUNTED["triples"])
TRIPLES = pa.schema([*((key, pa.string()) for key in KEYS), ("count", pa.int64())])
MIN_ROWS_TO_ADD = 1 << 20


def _added(tables: list[pa.Table]) -> pa.Table:
    total = pa.concat_tables(tables).group_by(KEYS, use_threads=False).aggregate([("count", "sum")])
    return total.rename_columns({"count_sum": "count"})


def count_triples(settings: Settings, skipped: Counter[str]) -> pa.Table:
    """Most frequent first."""
    spelling = Spelling(settings.words.split_classes, settings.words.spelling)
    total = TRIPLES.empty_table()
    waiting = []
    for parses in read_parses(settings, skipped):
        waiting.append(Extraction(parses, settings.language, spelling).triple_counts().cast(TRIPLES))
        # Adding up only once as many rows wait as the total has keeps the whole time linear.
        if sum(map(len, waiting)) > max(MIN_ROWS_TO_ADD, len(total)):
            total = _added([total, *waiting])
            waiting = []
    total = _added([total, *waiting])
    if not len(total):
        raise InputError(f"The corpus has no verbs with a subject or an object: {listed_paths(settings.corpus)}")
    return total.sort_by([("count", "descending"), *((slot, "ascending") for slot in SLOTS)])
