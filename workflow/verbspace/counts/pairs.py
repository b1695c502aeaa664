"""The stage that turns one view of the merged pairs into sparse tables."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from verbspace.counts.arrow_words import column_rows, sorted_words
from verbspace.counts.matrices import VerbNounTables
from verbspace.storage import read_tables, write_arrays


def pair_counts(pairs: Path, view: str) -> VerbNounTables:
    def batches() -> Iterator[pa.Table]:
        return (table.filter(pc.field("view") == view) for table in read_tables(pairs))

    verbs, nouns = (sorted_words(table[name] for table in batches()) for name in ("verb", "noun"))
    tables = {role: sparse.csr_array((len(verbs), len(nouns)), dtype=np.int64) for role in ("subject", "object")}
    for table in batches():
        for role, total in tables.items():
            if len(part := table.filter(pc.field("role") == role)):
                places = column_rows(part["verb"], verbs), column_rows(part["noun"], nouns)
                tables[role] = total + sparse.csr_array((part["count"].to_numpy(), places), shape=total.shape)
    return VerbNounTables(verbs.to_pylist(), nouns.to_pylist(), tables)


def run(pairs: Path, view: str, out: Path) -> None:
    write_arrays(out, pair_counts(pairs, view).arrays())
