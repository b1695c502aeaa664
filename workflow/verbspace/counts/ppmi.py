"""Edelstein and Reichart's NVSubj and NVObj: max(0, log P(n, v) / (P(n) P(v)))."""

from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy import sparse

from verbspace.counts.vocabulary import frequencies, scaled_threshold, token_count
from verbspace.data.matrices import VerbNounTables
from verbspace.data.pmi import positive_pmi, shares
from verbspace.io.arrays import write_arrays
from verbspace.io.tables import read_table
from verbspace.settings.stages import PpmiSettings


def ppmi_tables(
    counts: VerbNounTables, verb_tokens: dict[str, int], min_count: int, verb_probability: str, margins: str
) -> VerbNounTables:
    tokens = np.array([verb_tokens[verb] for verb in counts.verbs.words])
    verbs = np.flatnonzero(tokens >= min_count)
    nouns = np.flatnonzero((counts["subject"].sum(0) >= min_count) & (counts["object"].sum(0) >= min_count))

    def weighted(whole: sparse.csr_array) -> sparse.csr_array:
        cut = whole[verbs][:, nouns]
        cut.sort_indices()
        if margins == "after_cut":
            p_verb = shares(cut.sum(1) if verb_probability == "pairs" else tokens[verbs])
            return positive_pmi(cut, cut.sum(), p_verb, shares(cut.sum(0)))
        p_verb = shares(whole.sum(1)) if verb_probability == "pairs" else tokens / sum(verb_tokens.values())
        return positive_pmi(cut, whole.sum(), p_verb[verbs], shares(whole.sum(0))[nouns])

    tables = {role: weighted(whole) for role, whole in counts.tables.items()}
    return VerbNounTables(counts.verbs.at(verbs), counts.nouns.at(nouns), tables)


def without_names(counts: VerbNounTables, word_counts: pa.Table) -> VerbNounTables:
    """Less each noun that is a proper name more often than not."""
    as_name = frequencies(word_counts, ["name"])
    as_noun = frequencies(word_counts, ["noun", "pronoun"])
    kept = np.flatnonzero([as_name.get(noun, 0) <= as_noun.get(noun, 0) for noun in counts.nouns.words])
    tables = {role: table[:, kept] for role, table in counts.tables.items()}
    return VerbNounTables(counts.verbs.words, counts.nouns.at(kept), tables)


def write_ppmi(counts: Path, word_counts: Path, ppmi: PpmiSettings, out: Path) -> None:
    min_count = scaled_threshold(token_count(word_counts)) if ppmi.min_count == "auto" else ppmi.min_count
    words = read_table(word_counts)
    pairs = VerbNounTables.read(counts)
    if not ppmi.names:
        pairs = without_names(pairs, words)
    tables = ppmi_tables(pairs, frequencies(words, ["verb"]), min_count, ppmi.verb_probability, ppmi.margins)
    write_arrays(out, tables.arrays(), min_count=min_count)
