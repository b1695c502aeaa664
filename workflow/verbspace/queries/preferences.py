"""Which nouns a verb takes, by the logical roles."""

from functools import cached_property
from typing import Any

import numpy as np

from verbspace.counts.matrices import VerbNounTables
from verbspace.counts.ppmi import positive_pmi, shares
from verbspace.phrases import Phrase
from verbspace.vectors.space import WordVectors

ROLES = ("subject", "object")
SHARPNESS = 20
PRIOR_COUNT = 5


class Preferences:
    def __init__(self, counts: VerbNounTables) -> None:
        self.counts = counts

    @cached_property
    def _p_noun(self) -> dict[str, np.ndarray]:
        return {role: shares(self.counts[role].sum(axis=0)) for role in ROLES}

    def profile(self, verb: str, top: int) -> list[dict[str, Any]]:
        """Ranked by count times PPMI, which favours neither pronouns nor accidents."""
        rows = []
        for role in ROLES:
            seen = self.counts.of_verbs(role, [verb])
            weights = positive_pmi(seen, 1, seen.sum(axis=1), self._p_noun[role]).toarray()[0, seen.indices]
            for best in np.lexsort((seen.indices, -seen.data * weights))[:top]:
                noun = self.counts.nouns.words[seen.indices[best]]
                rows.append({"role": role, "noun": noun, "count": int(seen.data[best]), "ppmi": float(weights[best])})
        return rows

    def plausibility(self, phrase: Phrase, vectors: WordVectors) -> float:
        """The sum over roles of log P(noun | verb) / P(noun), with each noun spread over those like it."""
        rows = vectors.rows(self.counts.nouns.words)
        total = 0.0
        for role in ROLES:
            if noun := getattr(phrase, role):
                target = vectors.of([noun])[0]
                seen = self.counts.of_verbs(role, [phrase.verb])
                if not target.any():
                    return np.nan
                kernel = np.exp(SHARPNESS * (vectors.unit @ target - 1).astype(np.float64))[rows] * (rows >= 0)
                expected = self._p_noun[role] @ kernel
                total += np.log(((seen @ kernel)[0] / expected + PRIOR_COUNT) / (seen.sum() + PRIOR_COUNT))
        return float(total)
