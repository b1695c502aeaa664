"""The sense of a phrase that the corpus need not have."""

import numpy as np

from verbspace.data.phrases import Phrase
from verbspace.data.space import WordVectors
from verbspace.data.words import without_particle
from verbspace.senses.clusters import cue_vectors, nearest_senses
from verbspace.senses.cues import cue_ranks
from verbspace.senses.stored import NO_SENSE, Sense, Senses


def sense_of(senses: Senses, words: WordVectors, verb: int, phrase: Phrase) -> int:
    """Its number among the verb's own senses, as a clause of the corpus would get it."""
    index = senses.index
    seeds = senses.seeds(verb)
    if not len(seeds):
        return 1
    ranks = cue_ranks(index, verb, senses.arrays["usual_rates"])
    arguments = ("subject", phrase.subject), ("object", phrase.object), (phrase.preposition, phrase.oblique)
    nouns = {index.relations.index(name): noun for name, noun in arguments if noun and name in index.relations}
    relation = max(nouns, key=ranks.__getitem__, default=None)
    if relation is None or not ranks[relation]:
        return NO_SENSE
    vector = words.of([nouns[relation]], unit=False)
    return int(nearest_senses(seeds, cue_vectors(index, words, seeds["cue"]), np.array([relation]), vector)[0])


def entry_sense(senses: Senses, words: WordVectors, verb: int, phrase: Phrase) -> Sense | None:
    """A particle verb is one sense of its base verb, if that lists it."""
    for base in senses.index.verbs.equal_to(without_particle(senses.index.verbs[verb])):
        for sense in senses.entry(base):
            if sense.verb == verb != base:
                return sense
    number = sense_of(senses, words, verb, phrase)
    return None if number == NO_SENSE else senses.entry(verb)[number - 1]
