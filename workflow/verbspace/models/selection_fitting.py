"""The vectors and tables of the `verbspace` model."""

import numpy as np
from scipy import sparse

from verbspace.counts.matrices import VerbNounTables
from verbspace.counts.ppmi import positive_pmi, shares
from verbspace.vectors.join import CENTRE_WORDS, centred
from verbspace.vectors.ppmi_svd import reduce
from verbspace.vectors.space import WordVectors, unit_rows
from verbspace.words import to_array

DEPENDENCY_CONTEXTS = 10_000
FIT_COUNT_POWER = 0.75


def _onto(rows: np.ndarray, size: int) -> sparse.csr_array:
    """The 0-1 matrix that sends each row to its column, and a row of -1 nowhere."""
    kept = np.flatnonzero(rows >= 0)
    return sparse.csr_array((np.ones(len(kept), np.float32), (kept, rows[kept])), shape=(len(rows), size))


def dependency_vectors(counts: VerbNounTables, vectors: WordVectors, dimensions: int) -> WordVectors:
    """PPMI-SVD where a noun's contexts are its verbs, and a verb's its nouns, each with the role."""
    verbs, nouns = (_onto(vectors.rows(index.words), len(vectors.index)) for index in (counts.verbs, counts.nouns))
    links = [verbs.T @ table.astype(np.float32) @ nouns for table in counts.tables.values()]
    table = sparse.hstack([*links, *(link.T for link in links)], format="csr")
    totals = table.sum(axis=0)
    table = table[:, np.sort(np.argsort(-totals, kind="stable")[: min(DEPENDENCY_CONTEXTS, np.count_nonzero(totals))])]
    weights = positive_pmi(table, 1, table.sum(axis=1), shares(table.sum(axis=0), 0.75))
    return WordVectors(vectors.index.words, reduce([weights], dimensions, seed=1))


def model_vectors(
    counts: VerbNounTables, vectors: WordVectors, dimensions: int, dependency_weight: float
) -> WordVectors:
    matrix = centred(vectors.matrix)
    if dependency_weight:
        dependency = centred(dependency_vectors(counts, vectors, dimensions).matrix)
        matrix = np.hstack([matrix, np.float32(dependency_weight**0.5) * dependency])
    frequent = matrix[:CENTRE_WORDS].astype(np.float64)
    axes = np.linalg.eigh(frequent.T @ frequent)[1][:, ::-1][:, :dimensions]
    axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
    return WordVectors(vectors.index.words, unit_rows(matrix @ axes.astype(np.float32)), vectors.backs_off)


def noun_tables(counts: VerbNounTables, vectors: WordVectors, inventory: int) -> dict[str, np.ndarray]:
    """A noun outside the inventory gives its counts to the nearest one inside."""
    rows = vectors.rows(counts.nouns.words)
    totals = (counts["subject"].sum(axis=0) + counts["object"].sum(axis=0)) * (rows >= 0)
    chosen = np.sort(np.argsort(-totals, kind="stable")[: min(inventory, np.count_nonzero(totals))])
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


def fit_tables(
    counts: VerbNounTables, vectors: WordVectors, dimensions: int, dependency_weight: float, inventory: int
) -> dict[str, np.ndarray]:
    return noun_tables(counts, model_vectors(counts, vectors, dimensions, dependency_weight), inventory)
