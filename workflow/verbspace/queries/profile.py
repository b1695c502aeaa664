"""Which nouns a verb takes, by the logical roles."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from verbspace.data.matrices import VerbNounTables
from verbspace.data.pmi import positive_pmi, shares


class TypicalNoun(NamedTuple):
    role: str
    noun: str
    count: int  # type: ignore[assignment]  # It hides tuple.count.
    ppmi: float


def typical_nouns(counts: VerbNounTables, verb: str, top: int) -> Iterator[TypicalNoun]:
    """Ranked by count times PPMI, which favours neither pronouns nor accidents."""
    for role, table in counts.tables.items():
        seen = counts.of_verbs(role, [verb])
        ppmi = positive_pmi(seen, 1, seen.sum(axis=1), shares(table.sum(axis=0)))
        weights = ppmi.toarray()[0, seen.indices]
        for best in np.lexsort((seen.indices, -seen.data * weights))[:top]:
            yield TypicalNoun(role, counts.nouns.words[seen.indices[best]], int(seen.data[best]), float(weights[best]))
