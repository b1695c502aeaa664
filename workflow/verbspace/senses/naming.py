"""What a sense is called, and the verbs that can stand in for it."""

from collections.abc import Mapping, Sequence

import numpy as np

from verbspace.data.frequent import most_frequent
from verbspace.data.relations import OPPOSITE
from verbspace.data.space import WordVectors
from verbspace.index.concordance import Concordance
from verbspace.index.records import OBJECT, SUBJECT
from verbspace.models.own.usage import Usage
from verbspace.senses.cues import unpacked

NOUNS_IN_LABEL = 3
PARAPHRASES = 3
FREQUENT_VERBS = 3000
# A rarer word's vector is mostly chance.
MIN_NEIGHBOUR_COUNT = 10
# A verb that is not known to be related keeps this share of its score.
UNRELATED_SHARE = 0.5


def frequent_verbs(index: Concordance, usage: Usage, mark: str) -> WordVectors:
    """Those among which a verb's neighbours are sought."""
    frequent = most_frequent(index.clause_counts, FREQUENT_VERBS, MIN_NEIGHBOUR_COUNT)
    verbs = [index.verbs[verb] + mark for verb in frequent.tolist()]
    return WordVectors(verbs, usage.verbs.of(verbs))


def main_relation(seeds: np.ndarray) -> int:
    return int(np.bincount(unpacked(seeds["cue"])[0], seeds["count"]).argmax())


def label(index: Concordance, verb: str, seeds: np.ndarray) -> str:
    """As `run for office, seat` or `road, line run`, from the sense's seeds, the strongest first."""
    relation = main_relation(seeds)
    relations, nouns = unpacked(seeds["cue"])
    listed = ", ".join(map(index.noun, nouns[relations == relation][:NOUNS_IN_LABEL].tolist()))
    if relation == SUBJECT:
        return f"{listed} {verb}"
    return f"{verb} {listed}" if relation == OBJECT else f"{verb} {index.relations[relation]} {listed}"


def paraphrases(
    verbs: Sequence[str], nearness: np.ndarray, associations: np.ndarray, relations: Mapping[str, str]
) -> list[str]:
    """The verbs that are most like this one, and also go with this sense's nouns. No opposite is among them."""
    shares = [UNRELATED_SHARE if verb not in relations else float(relations[verb] != OPPOSITE) for verb in verbs]
    scores = nearness * associations * shares
    return [verbs[place] for place in np.argsort(-scores, kind="stable")[:PARAPHRASES] if scores[place] > 0]
