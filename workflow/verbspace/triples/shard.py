"""The step that takes a shard's parses to its clauses, its arguments, its lemma stream and its counts."""

from pathlib import Path

import pyarrow as pa

from verbspace.data.clauses import CLAUSES
from verbspace.data.counted import COUNTED, SHARD_COUNTS
from verbspace.io.tables import read_tables, table_writer, write_tables
from verbspace.settings.stages import WordSettings
from verbspace.triples.clauses import clause_table
from verbspace.triples.extraction import ARGUMENTS, LEMMAS, Extraction


def _with_all_columns(name: str, counts: pa.Table) -> pa.Table:
    columns = dict.fromkeys(SHARD_COUNTS.names, pa.nulls(len(counts), pa.string()))
    columns["table"] = pa.repeat(name, len(counts))
    columns |= {key: counts[key] for key in counts.column_names}
    return pa.table(columns).cast(SHARD_COUNTS)


def extract_triples(
    parses: Path, language: str, words: WordSettings, clauses: Path, arguments: Path, lemmas: Path, counts: Path
) -> None:
    count_tables: dict[str, list[pa.Table]] = {name: [] for name in COUNTED}
    with (
        table_writer(clauses, CLAUSES) as write_clauses,
        table_writer(arguments, ARGUMENTS) as write_arguments,
        table_writer(lemmas, LEMMAS) as write_lemmas,
    ):
        for batch in read_tables(parses):
            extraction = Extraction(batch, language, words)
            write_clauses(clause_table(extraction, batch))
            write_arguments(extraction.argument_table())
            write_lemmas(extraction.lemma_table())
            for name, table in extraction.counts():
                count_tables[name].append(_with_all_columns(name, table))
    # A row group for each table lets a merge skip the others.
    write_tables(counts, SHARD_COUNTS, (pa.concat_tables(tables) for tables in count_tables.values()))
