"""A verb with its arguments. Any word may be absent, as the empty string."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from verbspace.io.errors import InputError

ROLES = ("subject", "object")
SLOTS = ("subject", "verb", "object")
# The roles, and the noun after a preposition.
NOUN_SLOTS = (*ROLES, "oblique")

# The `negation` of a negated phrase, in any language.
NOT = "not"
NEGATIONS = {NOT: NOT, "true": NOT, "1": NOT, "false": "", "0": ""}


class Phrase(NamedTuple):
    """`company not rely on volunteer` has the preposition `on`, the oblique `volunteer` and the negation `not`."""

    subject: str = ""
    verb: str = ""
    object: str = ""
    subject_modifier: str = ""
    object_modifier: str = ""
    preposition: str = ""
    oblique: str = ""
    negation: str = ""

    def __str__(self) -> str:
        subject = (self.subject_modifier, self.subject)
        verb = (self.negation, self.verb)
        rest = (self.object_modifier, self.object, self.preposition, self.oblique)
        return " ".join(word for word in (*subject, *verb, *rest) if word)

    def alone(self, slot: str) -> Phrase:
        """Just one of its words."""
        return Phrase(**{slot: getattr(self, slot)})

    @property
    def core(self) -> Phrase:
        """Without its oblique and its negation."""
        return self._replace(preposition="", oblique="", negation="")

    @property
    def is_one_word(self) -> bool:
        """Its adjective aside."""
        return (self.subject, self.verb, self.object).count("") == 2


# The word class of each field of a Phrase that has one.
FIELD_CLASSES = {
    "subject": "noun",
    "verb": "verb",
    "object": "noun",
    "subject_modifier": "modifier",
    "object_modifier": "modifier",
    "preposition": "preposition",
    "oblique": "noun",
}


def checked(phrase: Phrase) -> Phrase:
    """One that was given slot by slot, with its negation in one spelling."""
    if bool(phrase.preposition) != bool(phrase.oblique):
        raise InputError(f"`{phrase._replace(negation='')}` needs both a preposition and the noun after it, or neither")
    if not phrase.negation:
        return phrase
    negation = NEGATIONS.get(str(phrase.negation).lower())
    if negation is None:
        raise InputError(f"A negation is `not` or `true`, and else `false` or empty. It cannot be {phrase.negation!r}.")
    return phrase._replace(negation=negation)


def from_words(text: str) -> Phrase:
    """`subject verb object`, with - for a missing noun. Two words are a verb and its object.

    What people type goes through `PhraseReader`, which also knows "baby cry" and "draw the sword".
    """
    words = ["" if word == "-" else word for word in text.split()]
    return Phrase("", *words) if len(words) == 2 else Phrase(*words)


def column(phrases: Sequence[Phrase], slot: str) -> list[str]:
    return list(map(itemgetter(Phrase._fields.index(slot)), phrases))


def is_present(words: Sequence[str]) -> np.ndarray:
    return np.fromiter(map(bool, words), bool, len(words))


def is_filled(phrases: Sequence[Phrase], slot: str) -> np.ndarray:
    return is_present(column(phrases, slot))


def modified(phrases: Sequence[Phrase], slot: str) -> list[tuple[str, str]]:
    """The word in a slot of each phrase, with its adjective."""
    if slot not in ROLES:
        return [(word, "") for word in column(phrases, slot)]
    return list(zip(column(phrases, slot), column(phrases, f"{slot}_modifier"), strict=True))
