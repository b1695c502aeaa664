"""The step that takes a shard's parses to its clauses, its arguments, its lemma stream and its counts."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from verbspace.data.clauses import CLAUSES
from verbspace.data.counted import SHARD_COUNTS
from verbspace.data.parses import CODED, coded
from verbspace.io.tables import read_tables, table_writer
from verbspace.settings.stages import WordSettings
from verbspace.triples.clauses import clause_table
from verbspace.triples.extraction import Extraction
from verbspace.triples.tables import ARGUMENTS, LEMMAS, argument_table, count_tables, lemma_table


def _with_all_columns(name: str, counts: pa.Table) -> pa.Table:
    columns = dict.fromkeys(SHARD_COUNTS.names, pa.nulls(len(counts), CODED))
    columns["table"] = coded(np.zeros(len(counts), np.int32), [name])
    columns |= {key: counts[key] for key in counts.column_names}
    return pa.table(columns, SHARD_COUNTS)


def extract_triples(
    parses: Path, language: str, words: WordSettings, clauses: Path, arguments: Path, lemmas: Path, counts: Path
) -> None:
    with (
        table_writer(clauses, CLAUSES) as write_clauses,
        table_writer(arguments, ARGUMENTS) as write_arguments,
        table_writer(lemmas, LEMMAS) as write_lemmas,
        table_writer(counts, SHARD_COUNTS) as write_counts,
    ):
        for batch in read_tables(parses):
            extraction = Extraction(batch, language, words)
            write_clauses(clause_table(extraction, batch))
            write_arguments(argument_table(extraction))
            write_lemmas(lemma_table(extraction))
            # Each in a row group of its own, which lets a merge skip the other tables.
            for name, table in count_tables(extraction):
                write_counts(_with_all_columns(name, table))
