"""Which nouns a verb takes, by the logical roles."""

from typing import Any

import numpy as np

from verbspace.counts.matrices import VerbNounTables
from verbspace.counts.ppmi import positive_pmi, shares


def typical_nouns(counts: VerbNounTables, verb: str, top: int) -> list[dict[str, Any]]:
    """Ranked by count times PPMI, which favours neither pronouns nor accidents."""
    rows = []
    for role, table in counts.tables.items():
        seen = counts.of_verbs(role, [verb])
        weights = positive_pmi(seen, 1, seen.sum(axis=1), shares(table.sum(axis=0))).toarray()[0, seen.indices]
        for best in np.lexsort((seen.indices, -seen.data * weights))[:top]:
            noun = counts.nouns.words[seen.indices[best]]
            rows.append({"role": role, "noun": noun, "count": int(seen.data[best]), "ppmi": float(weights[best])})
    return rows
