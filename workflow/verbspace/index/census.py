"""The words of all shards' clauses, in order, and how many rows of the index each needs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.data.clauses import KINDS
from verbspace.index.records import MAX_ROWS, ROLES
from verbspace.index.strings import starts_of
from verbspace.io.arrays import Arrays
from verbspace.io.database import bounded_database
from verbspace.io.errors import InputError

CLAUSES = "read_parquet(?, hive_partitioning = false)"
ARGUMENTS = f"(SELECT unnest(arguments) AS argument FROM {CLAUSES})"

VERBS = f"""
    SELECT verb AS word, count(*) AS clauses, sum(len(arguments))::BIGINT AS arguments
    FROM {CLAUSES} GROUP BY 1 ORDER BY 1
"""
# A noun is kept as `korea north_korea`, so that sorting brings together the names that share a head.
KIND_COUNTS = ", ".join(f"count(*) FILTER (argument.kind = '{kind}') AS {kind}" for kind in KINDS)
NOUNS = f"SELECT argument.head || ' ' || argument.word AS word, {KIND_COUNTS} FROM {ARGUMENTS} GROUP BY 1 ORDER BY 1"
PREPOSITIONS = f"SELECT DISTINCT argument.preposition AS word FROM {ARGUMENTS} WHERE argument.role = 'oblique'"


def word_arrays(name: str, words: pa.Array) -> Arrays:
    """As `SortedWords` reads them."""
    starts = starts_of(pc.binary_length(words).to_numpy())
    _, _, content = words.buffers()
    return {name: np.frombuffer(content, np.uint8, starts[-1]), f"{name}_starts": starts}


class Census:
    def __init__(self, clause_files: Sequence[Path], spill: Path) -> None:
        with bounded_database(spill) as database:
            verbs, nouns, prepositions = (
                database.sql(query, params=[list(map(str, clause_files))]).to_arrow_table()
                for query in (VERBS, NOUNS, PREPOSITIONS)
            )
        self.verbs = verbs["word"].combine_chunks()
        self.nouns = nouns["word"].combine_chunks()
        self.relations = [*ROLES, *sorted(set(prepositions["word"].to_pylist()) - {"", *ROLES})]
        self.clause_counts = verbs["clauses"].to_numpy()
        self.argument_counts = verbs["arguments"].to_numpy()
        kind_counts = np.array([nouns[kind].to_numpy() for kind in KINDS])
        self.noun_counts = kind_counts.sum(axis=0)
        self.noun_kinds = kind_counts.argmax(axis=0).astype(np.int8)
        if max(self.clause_counts.sum(), self.argument_counts.sum()) > MAX_ROWS:
            raise InputError(f"The index holds up to {MAX_ROWS:,} arguments of verbs. Lower `corpus_fraction`.")
