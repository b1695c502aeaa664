"""The words that go with a word, in each relation, by logDice (Rychlý 2008).

logDice = 14 + log2(2 f(word, relation, collocate) / (f(word, relation, any) + f(any, any, collocate)))
"""

from typing import NamedTuple

import numpy as np

from verbspace.data.clauses import PRONOUN
from verbspace.index.concordance import Concordance
from verbspace.index.records import BARE_OBLIQUE, OBJECT, SUBJECT
from verbspace.senses.cues import packed, unpacked

# A relation is left out if it has under this share of the arguments.
MIN_SHARE = 0.015
# A collocate must be seen as often as the number of arguments, over this, to the power of a quarter.
ARGUMENTS_FOR_ONE = 40


class Collocate(NamedTuple):
    """`key` is its relation and its word as one number."""

    relation: str
    word: str
    count: int  # type: ignore[assignment]  # It hides tuple.count.
    log_dice: float
    key: int


class Collocations:
    """Of some arguments. The collocates are their `noun`s, or their `verb`s. Pronouns count, but are not listed."""

    def __init__(self, index: Concordance, arguments: np.ndarray, field: str) -> None:
        self.index = index
        self.arguments = arguments
        self.field = field
        self._argument_keys = packed(arguments["relation"], arguments[field])
        self.keys, self.counts = np.unique(self._argument_keys, return_counts=True)
        self.relations, self.words = unpacked(self.keys)
        self.relation_counts = np.bincount(self.relations, self.counts, len(index.relations))
        totals = index.noun_counts if field == "noun" else index.argument_counts
        self.log_dice = 14 + np.log2(2 * self.counts / (self.relation_counts[self.relations] + totals[self.words]))
        self.is_listed = self.counts >= (len(arguments) / ARGUMENTS_FOR_ONE) ** 0.25
        if field == "noun":
            self.is_listed &= index.noun_kinds[self.words] != PRONOUN

    def main_relations(self, prepositions: int) -> list[int]:
        """The roles, and then the commonest prepositions."""
        counts = self.relation_counts
        frequent = np.flatnonzero(counts > MIN_SHARE * counts.sum())
        ranked = frequent[np.argsort(-counts[frequent], kind="stable")].tolist()
        roles = sorted(ranked, key=lambda relation: (relation != OBJECT, relation != SUBJECT))
        commonest = [relation for relation in ranked if relation > BARE_OBLIQUE][:prepositions]
        return [relation for relation in roles if relation < BARE_OBLIQUE] + commonest

    def at(self, place: int) -> Collocate:
        number = int(self.words[place])
        word = self.index.noun(number) if self.field == "noun" else self.index.verbs[number]
        relation = self.index.relations[self.relations[place]]
        return Collocate(relation, word, int(self.counts[place]), float(self.log_dice[place]), int(self.keys[place]))

    def best(self, relation: int, top: int, favour_frequent: bool = False) -> list[Collocate]:
        places = np.flatnonzero((self.relations == relation) & self.is_listed)
        strengths = self.log_dice[places] + favour_frequent * np.log2(self.counts[places])
        return [self.at(place) for place in places[np.argsort(-strengths, kind="stable")[:top]]]

    def clauses(self, collocates: list[Collocate]) -> list[np.ndarray]:
        """Those of each."""
        places = np.flatnonzero(np.isin(self._argument_keys, [each.key for each in collocates]))
        keys, clauses = self._argument_keys[places], self.arguments["clause"][places]
        return [clauses[keys == each.key] for each in collocates]
