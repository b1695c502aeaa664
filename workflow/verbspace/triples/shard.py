"""The step that takes a shard's parses to its arguments, its lemma stream and its counts."""

from pathlib import Path

import pyarrow as pa

from verbspace.data.counted import COUNTED, SHARD_COUNTS
from verbspace.data.words import Spelling
from verbspace.io.tables import read_tables, write_tables
from verbspace.settings.stages import WordSettings
from verbspace.triples.extraction import Extraction
from verbspace.triples.tree import COLUMNS


def _with_all_columns(name: str, counts: pa.Table) -> pa.Table:
    columns = dict.fromkeys(SHARD_COUNTS.names, pa.nulls(len(counts), pa.string()))
    columns["table"] = pa.repeat(name, len(counts))
    columns |= {key: counts[key] for key in counts.column_names}
    return pa.table(columns).cast(SHARD_COUNTS)


def extract_triples(
    parses: Path, language: str, words: WordSettings, arguments: Path, lemmas: Path, counts: Path
) -> None:
    spelling = Spelling(words.split_classes, words.spelling)
    argument_tables = []
    lemma_tables = []
    count_tables: dict[str, list[pa.Table]] = {name: [] for name in COUNTED}
    for batch in read_tables(parses, COLUMNS):
        extraction = Extraction(batch, language, spelling)
        argument_tables.append(extraction.argument_table())
        lemma_tables.append(extraction.lemma_table())
        for name, table in extraction.counts():
            count_tables[name].append(_with_all_columns(name, table))
    write_tables(arguments, argument_tables[0].schema, argument_tables)
    write_tables(lemmas, lemma_tables[0].schema, lemma_tables)
    # A row group for each table lets a merge skip the others.
    write_tables(counts, SHARD_COUNTS, (pa.concat_tables(tables) for tables in count_tables.values()))
