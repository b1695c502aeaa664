"""The vectors and tables of the `verbspace` model."""

import numpy as np
from scipy import sparse

from verbspace.counts.matrices import VerbNounTables
from verbspace.counts.ppmi import positive_pmi, shares
from verbspace.vectors.space import WordVectors, unit_rows
from verbspace.words import to_array

# The mean is that of the frequent words: the long tail would set it otherwise.
CENTRE_WORDS = 20_000
FIT_COUNT_POWER = 0.75


def _onto(rows: np.ndarray, size: int) -> sparse.csr_array:
    """The 0-1 matrix that sends each row to its column, and a row of -1 nowhere."""
    kept = np.flatnonzero(rows >= 0)
    return sparse.csr_array((np.ones(len(kept), np.float32), (kept, rows[kept])), shape=(len(rows), size))


def centred(vectors: WordVectors) -> WordVectors:
    """Unit vectors less their mean, at unit length again. Zero rows stay zero."""
    is_known = vectors.matrix.any(axis=1)
    matrix = unit_rows(vectors.unit - vectors.unit[is_known][:CENTRE_WORDS].mean(axis=0)) * is_known[:, None]
    return WordVectors(vectors.index.words, matrix, vectors.backs_off)


def noun_tables(counts: VerbNounTables, vectors: WordVectors, inventory: int) -> dict[str, np.ndarray]:
    """A noun outside the inventory gives its counts to the nearest one inside."""
    rows = vectors.rows(counts.nouns.words)
    totals = (counts["subject"].sum(axis=0) + counts["object"].sum(axis=0)) * (rows >= 0)
    chosen = np.sort(np.argsort(-totals, kind="stable")[: min(inventory, int(np.count_nonzero(totals)))])
    nearest, known, centres = np.full(len(rows), -1), np.flatnonzero(rows >= 0), vectors.matrix[rows[chosen]]
    for start in range(0, len(known), 4096):
        some = known[start : start + 4096]
        nearest[some] = (vectors.matrix[rows[some]] @ centres.T).argmax(axis=1)
    nearest[chosen] = np.arange(len(chosen))

    verbs = np.flatnonzero(vectors.rows(counts.verbs.words) >= 0)
    tables, arrays = {}, {}
    for role, whole in counts.tables.items():
        table = (whole[verbs].astype(np.float64) @ _onto(nearest, len(chosen))).tocsr()
        table.sort_indices()
        tables[role] = positive_pmi(table, 1, table.sum(axis=1), shares(table.sum(axis=0)))
        tables[f"{role}_counts"] = damped = table.power(FIT_COUNT_POWER).astype(np.float32)
        arrays[f"{role}_chance"] = shares(damped.sum(axis=0)).astype(np.float32)
        # The last entry is for a verb that is not in the table.
        arrays[f"{role}_totals"] = np.append(damped.sum(axis=1), 0)
    arrays |= {
        "words": to_array(vectors.index.words),
        "vectors": vectors.matrix,
        "backs_off": np.array(vectors.backs_off),
    }
    return arrays | VerbNounTables(counts.verbs.at(verbs), counts.nouns.at(chosen), tables).arrays()
