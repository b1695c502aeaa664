"""Edelstein and Reichart's NVSubj and NVObj: max(0, log P(n, v) / (P(n) P(v)))."""

from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from verbspace.counts.matrices import VerbNounTables
from verbspace.counts.vocabulary import frequencies, scaled_threshold, token_count
from verbspace.storage import read_table, write_arrays


def positive_pmi(counts: sparse.csr_array, total: float, p_row: np.ndarray, p_column: np.ndarray) -> sparse.csr_array:
    expected = np.repeat(p_row * total, np.diff(counts.indptr)) * p_column[counts.indices]
    # Rounding must not turn an exact zero into a tiny weight.
    ratio = counts.data / expected
    values = np.where(ratio > 1 + 1e-12, np.log(ratio), 0).astype(np.float32)
    weights = sparse.csr_array((values, counts.indices.copy(), counts.indptr.copy()), shape=counts.shape)
    weights.eliminate_zeros()
    return weights


def shares(totals: np.ndarray, power: float = 1) -> np.ndarray:
    weights = np.asarray(totals, np.float64) ** power
    return np.asarray(weights / (weights.sum() or 1))


def ppmi_tables(
    counts: VerbNounTables, verb_tokens: dict[str, int], min_count: int, verb_probability: str, margins: str
) -> VerbNounTables:
    tokens = np.array([verb_tokens[verb] for verb in counts.verbs.words])
    verbs = np.flatnonzero(tokens >= min_count)
    nouns = np.flatnonzero((counts["subject"].sum(0) >= min_count) & (counts["object"].sum(0) >= min_count))
    tables = {}
    for role, whole in counts.tables.items():
        cut = whole[verbs][:, nouns]
        cut.sort_indices()
        if margins == "after_cut":
            total, p_noun = cut.sum(), shares(cut.sum(0))
            p_verb = shares(cut.sum(1) if verb_probability == "pairs" else tokens[verbs])
        else:
            total, p_noun = whole.sum(), shares(whole.sum(0))[nouns]
            p_verb = (shares(whole.sum(1)) if verb_probability == "pairs" else tokens / sum(verb_tokens.values()))[
                verbs
            ]
        tables[role] = positive_pmi(cut, total, p_verb, p_noun)
    return VerbNounTables(counts.verbs.at(verbs), counts.nouns.at(nouns), tables)


def run(counts: Path, words: Path, out: Path, ppmi: dict[str, Any]) -> None:
    min_count = scaled_threshold(ppmi["min_count"], token_count(words))
    verb_tokens = frequencies(read_table(words), ["verb"])
    tables = ppmi_tables(VerbNounTables.read(counts), verb_tokens, min_count, ppmi["verb_probability"], ppmi["margins"])
    write_arrays(out, tables.arrays(), min_count=min_count)
