"""A verb with its arguments. Any word may be absent, as the empty string."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

import numpy as np

ROLES = ("subject", "object")
SLOTS = ("subject", "verb", "object")


class Phrase(NamedTuple):
    subject: str = ""
    verb: str = ""
    object: str = ""
    subject_modifier: str = ""
    object_modifier: str = ""

    def __str__(self) -> str:
        in_order = (self.subject_modifier, self.subject, self.verb, self.object_modifier, self.object)
        return " ".join(word for word in in_order if word)

    def alone(self, slot: str) -> "Phrase":
        """Just one of its words."""
        return Phrase(**{slot: getattr(self, slot)})

    @property
    def is_one_word(self) -> bool:
        """Its adjective aside."""
        return (self.subject, self.verb, self.object).count("") == 2


# The word class of each field of a Phrase.
FIELD_CLASSES = ("noun", "verb", "noun", "modifier", "modifier")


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
    if slot == "verb":
        return [(verb, "") for verb in column(phrases, slot)]
    return list(zip(column(phrases, slot), column(phrases, f"{slot}_modifier"), strict=True))
