"""Any group of source files as a stream of tables: text units to parse, or ready trees."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from verbspace.corpus.findings import Findings
from verbspace.corpus.language import Sample
from verbspace.corpus.layout import Unit
from verbspace.corpus.sources import Source
from verbspace.corpus.treebanks import read_trees
from verbspace.data.parses import PARSES, UNITS, coded
from verbspace.io.imports import load_object
from verbspace.settings.formats import FORMATS

# A batch is a Parquet row group, and the most that a parser or the extractor holds at once.
BATCH_WORDS = 250_000

# Text with no spaces would never fill a batch by its words.
MAX_CHARACTERS_A_WORD = 8


class Batch(NamedTuple):
    words: int
    table: pa.Table


def _name(source: Source) -> str:
    return source.path.name.encode(errors="replace").decode()


def read_units(source: Source, findings: Findings) -> Iterator[Unit]:
    yield from load_object(FORMATS[source.format].reader)(source, findings)


def _unit_rows(sources: Sequence[Source], findings: Findings) -> Iterator[tuple[str, int, int, int, str]]:
    short_files = Sample(sources[0].language)
    for file, source in enumerate(sources):
        findings.file = file
        name = _name(source)
        sample = Sample(source.language)
        for document, line, text in read_units(source, findings):
            if source.check_language and not sample.is_full:
                sample.add(text, f"{source.path}, line {line}")
            yield name, file, document, line, text
        sample.end_file(short_files)
    short_files.check()


def _unit_table(rows: list[tuple[str, int, int, int, str]]) -> pa.Table:
    columns = zip(*rows, strict=True)
    return pa.table(dict(zip(UNITS.names, columns, strict=True))).cast(UNITS)


def text_batches(sources: Sequence[Source], findings: Findings, limit: int = BATCH_WORDS) -> Iterator[Batch]:
    rows = []
    words = characters = 0
    for row in _unit_rows(sources, findings):
        rows.append(row)
        text = row[-1]
        words += text.count(" ") + 1
        characters += len(text)
        if words >= limit or characters >= MAX_CHARACTERS_A_WORD * limit:
            yield Batch(words, _unit_table(rows))
            rows = []
            words = characters = 0
    if rows:
        yield Batch(words, _unit_table(rows))


def tree_batches(
    sources: Sequence[Source], findings: Findings, limit: int = BATCH_WORDS, first_file: int = 0
) -> Iterator[Batch]:
    """Their sentences are not yet numbered."""
    held = []
    tokens = 0
    for file, source in enumerate(sources, first_file):
        findings.file = file
        for trees in read_trees(source, findings):
            names = coded(np.zeros(len(trees), np.int32), [_name(source)])
            files = np.full(len(trees), file, np.int32)
            held.append(trees.append_column("source", names).append_column("file", [files]))
            tokens += len(trees)
            if tokens >= limit:
                yield Batch(tokens, pa.concat_tables(held).combine_chunks())
                held = []
                tokens = 0
    if tokens:
        yield Batch(tokens, pa.concat_tables(held).combine_chunks())


def numbered(batches: Iterable[pa.Table], first_sentence: int = 0) -> Iterator[pa.Table]:
    """Tree batches in the stored schema, with their sentences counted."""
    sentences = first_sentence
    for trees in batches:
        sentence = np.cumsum(trees["starts_sentence"].to_numpy()) + (sentences - 1)
        sentences = sentence[-1] + 1
        yield trees.append_column("sentence", [sentence]).select(PARSES.names).cast(PARSES)
