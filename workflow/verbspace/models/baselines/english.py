"""A phrase written out as an English sentence, for an encoder to read."""

from typing import NamedTuple

from verbspace.data.phrases import Phrase
from verbspace.data.words import without_mark

IRREGULAR = {"have": "has", "be": "is"}
PLURAL = {"i", "you", "we", "they", "people", "police"}
OBJECT_PRONOUNS = {"i": "me", "you": "you", "he": "him", "she": "her", "it": "it", "we": "us", "they": "them"}


class Sentence(NamedTuple):
    """The verb is `text[start:end]`."""

    text: str
    start: int
    end: int


def _third_person(verb: str) -> str:
    if verb in IRREGULAR:
        return IRREGULAR[verb]
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    if verb.endswith(("s", "x", "z", "ch", "sh", "o")):
        return verb + "es"
    return verb + "s"


def _article(noun: str) -> str:
    return "the" if noun and noun not in OBJECT_PRONOUNS else ""


def _after_verb(noun: str, modifier: str = "") -> list[str]:
    return [_article(noun), modifier, OBJECT_PRONOUNS.get(noun, noun)]


def _joined(*words: str) -> str:
    return " ".join(word for word in words if word).replace("_", " ")


def sentence(phrase: Phrase) -> Sentence:
    """As in "The man draws the sword." A single word stays bare."""
    verb, _, particle = without_mark(phrase.verb).partition("_")
    if len([word for word in phrase if word]) == 1:
        word = _joined(without_mark(str(phrase)))
        return Sentence(word, 0, len(word))
    is_singular = bool(phrase.subject) and phrase.subject not in PLURAL
    negation = ""
    if phrase.negation:
        negation = "does not" if is_singular else "do not"
    elif is_singular:
        verb = _third_person(verb)
    up_to_verb = _joined(_article(phrase.subject), phrase.subject_modifier, phrase.subject, negation, verb)
    rest = *_after_verb(phrase.object, phrase.object_modifier), phrase.preposition, *_after_verb(phrase.oblique)
    text = _joined(up_to_verb, particle, *rest).capitalize() + "."
    return Sentence(text, len(up_to_verb) - len(verb), len(up_to_verb))
