"""The likeliest and the least likely words for a gap in a phrase."""

from typing import NamedTuple

import numpy as np

from verbspace.data.phrases import FIELD_CLASSES, NOUN_SLOTS, Phrase
from verbspace.data.words import without_mark
from verbspace.io.errors import InputError
from verbspace.models.own.flagship import Verbspace
from verbspace.models.own.plausibility import times_seen

NOUNS = 3000
VERBS = 1000


class Completion(NamedTuple):
    """`frequency` is the word's count in the corpus, and `seen` its count in this role of this verb."""

    end: str
    word: str
    plausibility: float
    frequency: int
    seen: int


def _fillers(model: Verbspace, slot: str) -> list[str]:
    if slot == "verb":
        return list(map(model.lexicon.spelling.verb, model.lexicon.frequent("verb")[:VERBS]))
    return model.usage.common_nouns("subject" if slot == "subject" else "object", NOUNS)


def completions(model: Verbspace, phrase: Phrase, slot: str, top: int) -> list[Completion]:
    """The `top` from each end, each from the outside in. Words seen in that role lead the likeliest."""
    fillers = [word for word in _fillers(model, slot) if word not in phrase]
    phrases = [phrase._replace(**{slot: word}) for word in fillers]
    scores = model.plausibilities(phrases)["plausibility"] if phrases else np.zeros(0)
    ranked = np.argsort(-scores, kind="stable")[: np.isfinite(scores).sum()].tolist()
    if not ranked:
        raise InputError(f"No word can be rated in `{phrase._replace(**{slot: '?'})}`: {model.why_no_score}")
    # A verb is counted with the last noun that the phrase has.
    counted = slot if slot != "verb" else [each for each in NOUN_SLOTS if getattr(phrase, each)][-1]
    seen = times_seen(model.usage, phrases, counted)
    frequencies = model.lexicon.classes[FIELD_CLASSES[slot]]
    # Among thousands of words, the top scores go to those that are only on the topic, as "recipe" for a chef to cut.
    likeliest = sorted(ranked, key=lambda place: seen[place] == 0)[:top]
    taken = set(likeliest)
    least_likely = [place for place in reversed(ranked) if place not in taken][:top]
    rows = []
    for end, places in (("likeliest", likeliest), ("least likely", least_likely)):
        for place in places:
            word = without_mark(fillers[place])
            rows.append(Completion(end, word, float(scores[place]), frequencies.count(word), int(seen[place])))
    return rows
