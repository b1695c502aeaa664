"""How well a verb's arguments suit it, and each other."""

from collections.abc import Mapping, Sequence
from itertools import combinations, permutations

import numpy as np

from verbspace.data.phrases import NOUN_SLOTS, ROLES, Phrase, column, is_filled, modified
from verbspace.data.similarity import row_dots
from verbspace.data.usage import predicate
from verbspace.models.own.evidence import Evidence, weighed
from verbspace.models.own.usage import Usage

TOGETHER = "together"

ASSOCIATION_FLOOR = 0.02
# About that of a pair which people rate as middling.
USUAL_ASSOCIATION = 0.2
# Added to a count and to its expected value, so that a rare pair says little.
COUNT_PRIOR = 0.5


def _table_rows(usage: Usage, phrases: Sequence[Phrase], slot: str) -> tuple[str, list[str]]:
    """The role whose tables have this slot, and each phrase's predicate there."""
    verbs = list(map(usage.known_verb, column(phrases, "verb")))
    if slot == "oblique":
        return "object", list(map(predicate, verbs, column(phrases, "preposition"), strict=True))
    return slot, verbs


def times_seen(usage: Usage, phrases: Sequence[Phrase], slot: str) -> np.ndarray:
    return usage.times_seen(*_table_rows(usage, phrases, slot), column(phrases, slot))


def _slot_evidence(usage: Usage, phrases: Sequence[Phrase], slot: str) -> Evidence:
    """Each is about 0 for a middling noun."""
    role, predicates = _table_rows(usage, phrases, slot)
    nouns = column(phrases, slot)
    counts = usage.noun_counts(role)
    log_counts = np.log1p(counts)
    usual_log_count = log_counts @ counts / max(1, counts.sum())
    association = usage.association(role, predicates, modified(phrases, slot))
    verb_topics = usage.topics(modified(phrases, "verb"), whitened=False)
    return {
        "association": np.log((ASSOCIATION_FLOOR + association) / (ASSOCIATION_FLOOR + USUAL_ASSOCIATION)),
        "seen": np.log1p(times_seen(usage, phrases, slot)),
        "frequency": log_counts[usage.words.rows(nouns)] - usual_log_count,
        "verb_topic": row_dots(verb_topics, usage.topics(modified(phrases, slot), whitened=False)),
    }


def _partner_cosines(usage: Usage, phrases: Sequence[Phrase], role: str, other_role: str) -> np.ndarray:
    """How like the noun in the other role is to those that this role's noun usually has there."""
    return row_dots(usage.partners(role, column(phrases, role)), usage.nouns(modified(phrases, other_role)))


def _joint_evidence(usage: Usage, phrases: Sequence[Phrase]) -> Evidence:
    topics = [usage.topics(modified(phrases, slot), whitened=False) for slot in NOUN_SLOTS]
    cosines = np.array([row_dots(first, second) for first, second in combinations(topics, 2)])
    seen, by_chance = usage.times_together(column(phrases, "subject"), column(phrases, "object"))
    has_both = is_filled(phrases, "subject") & is_filled(phrases, "object")
    return {
        "topic": cosines.sum(axis=0) / np.maximum(1, np.count_nonzero(cosines, axis=0)),
        "pair": np.log((seen + COUNT_PRIOR) / (by_chance + COUNT_PRIOR)) * has_both,
        "partners": np.sum([_partner_cosines(usage, phrases, *roles) for roles in permutations(ROLES)], axis=0),
    }


def plausibility_evidence(usage: Usage, phrases: Sequence[Phrase]) -> dict[str, Evidence]:
    """That of each noun slot, which is 0 where it is empty, and then that of the nouns together.

    All of it is NaN for a phrase with no noun, or with a word that is too rare.
    """
    verbs = list(map(usage.known_verb, column(phrases, "verb")))
    is_filled_at = {slot: is_filled(phrases, slot) for slot in NOUN_SLOTS}
    is_rated = (usage.predicates.rows(verbs) >= 0) & np.any(list(is_filled_at.values()), axis=0)
    evidence = {}
    for slot, has_noun in is_filled_at.items():
        is_rated &= ~has_noun | (usage.words.rows(column(phrases, slot)) >= 0)
        evidence[slot] = {name: values * has_noun for name, values in _slot_evidence(usage, phrases, slot).items()}
    evidence[TOGETHER] = _joint_evidence(usage, phrases)
    return {
        part: {name: np.where(is_rated, values, np.nan) for name, values in of_part.items()}
        for part, of_part in evidence.items()
    }


def plausibility_parts(usage: Usage, phrases: Sequence[Phrase], weights: Mapping[str, float]) -> dict[str, np.ndarray]:
    return {
        part: weighed(evidence, {name: weights[name] for name in evidence})
        for part, evidence in plausibility_evidence(usage, phrases).items()
    }
