"""Phrases as the `verbspace` model lines them up."""

from collections.abc import Sequence

import numpy as np

from verbspace.data.phrases import Phrase, column, is_filled, modified
from verbspace.models.own.usage import Noun, Usage

NO_NOUN = ("", "")


class Clauses:
    """A column for each thing that the tables are asked about.

    In `rely on oil`, the oblique takes the object's place and `rely on` is the predicate, so the phrase can be
    compared with `need oil`. `keeps_oblique` marks the phrases where it must not.
    """

    def __init__(self, usage: Usage, phrases: Sequence[Phrase], keeps_oblique: np.ndarray | bool = False) -> None:
        known_verbs = {verb: usage.known_verb(verb) for verb in set(column(phrases, "verb"))}
        self.verbs = [known_verbs[verb] for verb in column(phrases, "verb")]
        self.predicates = list(self.verbs)
        self.prepositions = column(phrases, "preposition")
        self.subjects = modified(phrases, "subject")
        self.objects = modified(phrases, "object")
        self.obliques = modified(phrases, "oblique")
        self.negations = column(phrases, "negation")
        stands_in = is_filled(phrases, "oblique") & ~(is_filled(phrases, "object") | keeps_oblique)
        for place in np.flatnonzero(stands_in).tolist():
            self.predicates[place] = usage.known_predicate(self.verbs[place], self.prepositions[place])
            self.objects[place] = self.obliques[place]
            self.obliques[place] = NO_NOUN

    @classmethod
    def of_pairs(cls, usage: Usage, left: Sequence[Phrase], right: Sequence[Phrase]) -> Clauses:
        """The left phrases, and then the right ones. Against `cut bread with knife`, `cut with axe` has no object."""
        others = [*right, *left]
        return cls(usage, [*left, *right], is_filled(others, "object") & is_filled(others, "oblique"))

    def of_role(self, role: str) -> tuple[list[str], list[Noun]]:
        """The rows of that role's tables, and its nouns."""
        return (self.verbs, self.subjects) if role == "subject" else (self.predicates, self.objects)
