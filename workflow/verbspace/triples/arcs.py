"""Arcs from verbs to nouns."""

from typing import NamedTuple

import numpy as np

from verbspace.data.views import LINKS, RELATIONS

SUBJECT, PASSIVE_SUBJECT, PASSIVE_INDIRECT, PASSIVE_OBLIQUE = range(4)
OBJECT, INDIRECT, AGENT, OBLIQUE, COMPLEMENT = range(4, len(RELATIONS))
DIRECT, RELATIVIZER, CONJUNCT, SHARED, CONTROL, RELATIVE, QUANTIFIER, PARTITIVE = range(len(LINKS))


class Arcs(NamedTuple):
    """Token numbers, but for `relation` and `link`. A `preposition` of 0 is none.

    `phrase` heads what was said in the noun's place: "who" for its noun, or "none" in "none of the senators".
    """

    verb: np.ndarray
    noun: np.ndarray
    phrase: np.ndarray
    relation: np.ndarray
    link: np.ndarray
    preposition: np.ndarray

    @classmethod
    def to(cls, nouns: np.ndarray, relation: int, link: int) -> Arcs:
        """From an array that gives each verb a noun, or 0."""
        verbs = np.flatnonzero(nouns > 0)
        links = np.full(len(verbs), link)
        return cls(verbs, nouns[verbs], nouns[verbs], np.full(len(verbs), relation), links, np.zeros_like(verbs))

    @classmethod
    def stacked(cls, *parts: Arcs) -> Arcs:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, wanted: np.ndarray) -> Arcs:
        return self.at(np.flatnonzero(wanted))

    def at(self, rows: np.ndarray) -> Arcs:
        return Arcs(*(column[rows] for column in self))

    def linked(self, link: int) -> Arcs:
        return self._replace(link=np.full(len(self.link), link))
