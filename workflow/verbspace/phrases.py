"""A verb with its arguments. Any word may be absent, as the empty string."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

import pyarrow as pa

from verbspace.counts.lexicon import Lexicon


class Phrase(NamedTuple):
    subject: str = ""
    verb: str = ""
    object: str = ""
    subject_modifier: str = ""
    object_modifier: str = ""

    def __str__(self) -> str:
        return " ".join(
            filter(None, (self.subject_modifier, self.subject, self.verb, self.object_modifier, self.object))
        )

    def alone(self, slot: str) -> "Phrase":
        """Just one of its words."""
        return Phrase(**{slot: getattr(self, slot)})


CLASS_OF_SLOT = ("noun", "verb", "noun", "modifier", "modifier")
PHRASES = pa.schema([(slot, pa.string()) for slot in Phrase._fields])


def from_words(text: str) -> Phrase:
    """`subject verb object`, with - for a missing noun. Two words are a verb and its object."""
    words = ["" if word == "-" else word for word in text.split()]
    return Phrase(*[""] * (3 - len(words)), *words)


def column(phrases: Sequence[Phrase], slot: str) -> list[str]:
    return list(map(itemgetter(Phrase._fields.index(slot)), phrases))


def modified(phrases: Sequence[Phrase], slot: str) -> list[tuple[str, str]]:
    """The word in a slot of each phrase, with its adjective."""
    adjectives = [""] * len(phrases) if slot == "verb" else column(phrases, f"{slot}_modifier")
    return list(zip(column(phrases, slot), adjectives, strict=True))


def lemmatised(phrases: Sequence[Phrase], lexicon: Lexicon) -> list[Phrase]:
    columns = []
    for words, word_class in zip(zip(*phrases, strict=True), CLASS_OF_SLOT, strict=False):
        lemmas = {word: lexicon.lemma(word, word_class) for word in set(words)}
        columns.append(map(lemmas.__getitem__, words))
    return list(map(Phrase._make, zip(*columns, strict=True)))


def to_columns(phrases: Sequence[Phrase], suffix: str = "") -> dict[str, pa.Array]:
    return {slot + suffix: pa.array(column(phrases, slot), pa.string()) for slot in Phrase._fields}


def from_columns(table: pa.Table, suffix: str = "") -> list[Phrase]:
    return list(map(Phrase, *(table[slot + suffix].to_pylist() for slot in Phrase._fields)))
