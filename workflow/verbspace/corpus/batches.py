"""Any group of source files as a stream of tables: text units to parse, or ready trees."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa

from verbspace.corpus.raw import read_units
from verbspace.corpus.sources import Source
from verbspace.corpus.treebanks import read_trees
from verbspace.parse.schema import PARSES, UNITS, coded

# A batch is a Parquet row group, and the most that a parser or the extractor holds at once.
BATCH_WORDS = 250_000


def _name(source: Source) -> str:
    return source.path.name.encode(errors="replace").decode()


def text_batches(sources: Sequence[Source], skipped: Counter[str], limit: int) -> Iterator[tuple[int, pa.Table]]:
    """Yield the number of words and their units."""
    rows: list[tuple[str, int, int, int, str]] = []
    words = characters = 0

    def table() -> pa.Table:
        return pa.table(dict(zip(UNITS.names, zip(*rows, strict=True), strict=True))).cast(UNITS)

    for file, source in enumerate(sources):
        name = _name(source)
        for document, line, text in read_units(source, skipped):
            rows.append((name, file, document, line, text))
            words, characters = words + text.count(" ") + 1, characters + len(text)
            if words >= limit or characters >= 8 * limit:
                yield words, table()
                rows, words, characters = [], 0, 0
    if rows:
        yield words, table()


def tree_batches(sources: Sequence[Source], skipped: Counter[str], limit: int) -> Iterator[tuple[int, pa.Table]]:
    """Yield the number of tokens and their trees, with sentences not yet numbered."""
    held: list[pa.Table] = []
    tokens = 0
    for file, source in enumerate(sources):
        for trees in read_trees(source, skipped):
            zeros = np.zeros(len(trees), np.int32)
            held.append(
                trees.append_column("source", coded(zeros, [_name(source)])).append_column("file", [zeros + file])
            )
            tokens += len(trees)
            if tokens >= limit:
                yield tokens, pa.concat_tables(held).combine_chunks()
                held, tokens = [], 0
    if tokens:
        yield tokens, pa.concat_tables(held).combine_chunks()


def numbered(batches: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """Tree batches in the stored schema, with sentences counted from 0."""
    sentences = 0
    for trees in batches:
        sentence = np.cumsum(trees["starts_sentence"].to_numpy()) + (sentences - 1)
        sentences = sentence[-1] + 1
        yield trees.append_column("sentence", [sentence]).select(PARSES.names).cast(PARSES)
