"""Parses straight from corpus files, with no run folder."""

from collections import Counter
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from verbspace.corpus.batches import numbered, text_batches, tree_batches
from verbspace.corpus.sources import Source, find_sources, listed_paths
from verbspace.io.errors import InputError
from verbspace.locations import CORE_ENVIRONMENT
from verbspace.parse.base import make_parser
from verbspace.parse.shard import parse_batches
from verbspace.settings.root import Settings


def _parse_raw(sources: list[Source], settings: Settings, skipped: Counter[str]) -> Iterator[pa.Table]:
    if not sources:
        return
    parser = make_parser(settings.parser, settings.language)
    if parser.environment() != CORE_ENVIRONMENT:
        raise InputError(
            "Stanza runs in its own environment. Parse with `verbspace run`, then give this command "
            "the output of `verbspace export`; or name a spaCy model with --parser-model."
        )
    yield from parse_batches(parser, (batch.table for batch in text_batches(sources, skipped)))


def _shifted(table: pa.Table, column: str, by: int) -> pa.Table:
    shifted = pc.add(table[column], pa.scalar(by, pa.int32()))
    return table.set_column(table.column_names.index(column), column, shifted)


def read_parses(settings: Settings, skipped: Counter[str]) -> Iterator[pa.Table]:
    """Parsed files come after raw ones. Files and sentences are numbered through both."""
    if not all(entry.path for entry in settings.corpus):
        raise InputError("This command reads local files only. `verbspace run` fetches a `url` or the demo corpus.")
    sources = [source.settled() for source in find_sources(settings.corpus)]
    raw = [source for source in sources if not source.is_parsed]
    parsed = [source for source in sources if source.is_parsed]

    raw_sentences = 0
    for table in filter(len, _parse_raw(raw, settings, skipped)):
        raw_sentences = table["sentence"][-1].as_py() + 1
        yield table
    has_trees = False
    for table in numbered(batch.table for batch in tree_batches(parsed, skipped)):
        has_trees = True
        yield _shifted(_shifted(table, "file", len(raw)), "sentence", raw_sentences)
    if not raw_sentences and not has_trees:
        raise InputError(f"The corpus is empty: {listed_paths(settings.corpus)}")
