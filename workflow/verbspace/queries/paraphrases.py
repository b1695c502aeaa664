"""The verbs that can stand in for a phrase's own."""

import math
from typing import NamedTuple

import numpy as np

from verbspace.data.phrases import Phrase
from verbspace.data.relations import OPPOSITE, SIMILAR
from verbspace.data.words import without_mark
from verbspace.io.errors import InputError
from verbspace.queries.folder import RunFolder
from verbspace.settings.root import System

# The score of a verb that is not known to be related is cut to this share. Chosen on coinco-dev.
UNRELATED_SHARE = 0.8
# An opposite that ranks lower than this among all verbs belongs to another sense.
NEAR = 100


class Paraphrase(NamedTuple):
    verb: str
    score: float
    relation: str


def ranked_verbs(run: RunFolder, system: System, phrase: Phrase, opposites: bool) -> list[Paraphrase]:
    """The best first: either the stand-ins, or the opposites that suit the phrase."""
    model = run.model(system)
    own_verb = without_mark(phrase.verb)
    relations = run.relations.of(own_verb)
    verbs = sorted(set(run.lexicon.frequent("verb")[: model.candidates]) - {own_verb})
    candidates = model.shortlist(phrase, [phrase._replace(verb=run.lexicon.spelling.verb(verb)) for verb in verbs])
    scores = model.similarity([phrase] * len(candidates), candidates, as_paraphrases=True)
    if np.isnan(scores).all():
        raise InputError(f"{system.model} cannot score `{phrase}` with another verb: {model.why_no_score}")
    # Other models' scores are on scales of their own, and are left as they are.
    unrelated_share = UNRELATED_SHARE if run.relations.has_wordnet and model.gives("compare_paraphrases") else 1
    scored = []
    for candidate, score in zip(candidates, scores.tolist(), strict=True):
        verb = without_mark(candidate.verb)
        if not math.isnan(score):
            share = 1 if verb in relations else unrelated_share
            scored.append(Paraphrase(verb, share * score, relations.get(verb, SIMILAR)))
    ranked = sorted(scored, key=lambda each: -each.score)
    if opposites:
        return [each for each in ranked[:NEAR] if each.relation == OPPOSITE]
    return [each for each in ranked if each.relation != OPPOSITE]
