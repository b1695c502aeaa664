"""The step that turns one view of the merged pairs into sparse tables."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from verbspace.data.columns import Words, sorted_rows, sorted_words
from verbspace.data.matrices import VerbNounTables
from verbspace.data.phrases import ROLES
from verbspace.io.arrays import write_arrays
from verbspace.io.tables import read_tables


def pair_counts(pairs: Path, view: str) -> VerbNounTables:
    def batches() -> Iterator[pa.Table]:
        return (table.filter(pc.field("view") == view) for table in read_tables(pairs))

    verbs = sorted_words(batch["verb"] for batch in batches())
    nouns = sorted_words(batch["noun"] for batch in batches())
    cells: dict[str, list[tuple[np.ndarray, ...]]] = {role: [] for role in ROLES}
    for batch in batches():
        for role in ROLES:
            in_role = batch.filter(pc.field("role") == role)
            rows = sorted_rows(Words.of(in_role["verb"]), verbs)
            columns = sorted_rows(Words.of(in_role["noun"]), nouns)
            cells[role].append((in_role["count"].to_numpy(), rows, columns))
    tables = {}
    for role in ROLES:
        counts, rows, columns = map(np.concatenate, zip(*cells.pop(role), strict=True))
        tables[role] = sparse.csr_array((counts, (rows, columns)), shape=(len(verbs), len(nouns)))
    return VerbNounTables(verbs.to_pylist(), nouns.to_pylist(), tables)


def write_pair_tables(pairs: Path, view: str, out: Path) -> None:
    write_arrays(out, pair_counts(pairs, view).arrays())
