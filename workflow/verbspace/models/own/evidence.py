"""What the `verbspace` model knows of a pair: parts, each the log of a number between 0 and 1.

A score is exp(sum of weight * part), so any one part can veto, and a phrase scores 1 with itself.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from verbspace.data.phrases import ROLES, is_present
from verbspace.data.similarity import row_dots
from verbspace.data.space import unit_rows
from verbspace.models.own.clauses import Clauses
from verbspace.models.own.usage import Noun, Usage

# For each part, a value for each pair.
type Evidence = dict[str, np.ndarray]

CHOICE_FLOOR = 0.1
# So that opposite vectors give a low score, and not an infinite log.
LEAST_AGREEMENT = 1e-3
# Below 1, a verb gets some credit for being well attested.
SIZE_POWER = 0.75
# A fit that is this good gives a half.
GOOD_FIT = 4
VERB_IN_SUM = 0.5


def weighed(evidence: Evidence, weights: Mapping[str, float]) -> np.ndarray:
    return np.asarray(sum(weight * evidence[part] for part, weight in weights.items()))


def agreement(cosines: np.ndarray) -> np.ndarray:
    return np.asarray(np.log(np.clip((1 + cosines) / 2, LEAST_AGREEMENT, 1)))


def closeness(cosines: np.ndarray) -> np.ndarray:
    """From the distance of two unit vectors. It falls steeply at first: no synonym is as good as the word itself."""
    half_distances = np.sqrt(np.maximum(1 - cosines, 0) / 2)
    return np.asarray(np.log(np.maximum(1 - half_distances, LEAST_AGREEMENT)))


def _cosines(unit_vectors: np.ndarray) -> np.ndarray:
    """Of each row in the first half with its fellow in the second. Likewise below."""
    return row_dots(*np.split(unit_vectors, 2))


def _differ(keys: Sequence[object]) -> np.ndarray:
    half = len(keys) // 2
    return np.array([first != second for first, second in zip(keys[:half], keys[half:], strict=True)], bool)


def _swapped[Key](keys: list[Key]) -> list[Key]:
    half = len(keys) // 2
    return keys[half:] + keys[:half]


def _have(nouns: Sequence[Noun]) -> np.ndarray:
    """A row for each side."""
    return is_present([noun for noun, _ in nouns]).reshape(2, -1)


def summed_words(usage: Usage, clauses: Clauses) -> np.ndarray:
    nouns = sum(map(usage.topics, (clauses.subjects, clauses.objects, clauses.obliques)))
    return unit_rows(nouns + VERB_IN_SUM * usage.topics([(verb, "") for verb in clauses.verbs]))


def _role_evidence(usage: Usage, clauses: Clauses, role: str) -> Evidence:
    predicates, nouns = clauses.of_role(role)
    choice_cosines = usage.choice_cosines(role, predicates, nouns)
    choice = np.log(np.minimum((CHOICE_FLOOR + choice_cosines) / (CHOICE_FLOOR + 1), 1))
    return {
        f"{role}s": closeness(_cosines(usage.nouns(nouns))) * (_differ(nouns) & _have(nouns).all(axis=0)),
        f"{role}_choice": choice * (_differ(predicates) | _differ(nouns)),
    }


def _object_fit(usage: Usage, clauses: Clauses) -> np.ndarray:
    """The worse of the two fits of a predicate with the other phrase's object."""
    predicates = clauses.predicates
    fits = usage.support(predicates, _swapped(clauses.objects)) - SIZE_POWER * usage.size(predicates)
    worse_fit = fits.reshape(2, -1).min(axis=0)
    return np.asarray(-np.logaddexp(0, GOOD_FIT - worse_fit) * _differ(predicates))


def _oblique_agreement(usage: Usage, clauses: Clauses) -> np.ndarray:
    """Half is in the nouns, and half in the prepositions. An oblique that one phrase lacks agrees in neither."""
    noun_cosines = np.where(_differ(clauses.obliques), _cosines(usage.nouns(clauses.obliques)), 1)
    are_compared = is_present(clauses.prepositions).reshape(2, -1).all(axis=0) | _have(clauses.obliques).any(axis=0)
    prepositions_agree = ~(are_compared & _differ(clauses.prepositions))
    return agreement((noun_cosines + prepositions_agree) / 2)


def corpus_evidence(usage: Usage, clauses: Clauses) -> Evidence:
    evidence = {"verbs": agreement(_cosines(usage.verbs.of(clauses.verbs, unit=False))) * _differ(clauses.verbs)}
    for role in ROLES:
        evidence |= _role_evidence(usage, clauses, role)
    evidence["object_fit"] = _object_fit(usage, clauses)
    complements_differ = _differ(clauses.predicates) | _differ(clauses.objects)
    for kind, vectors in usage.company(clauses.predicates, clauses.objects).items():
        evidence[f"company_{kind}"] = agreement(_cosines(vectors)) * complements_differ
    evidence["obliques"] = _oblique_agreement(usage, clauses)
    evidence["negation"] = np.log(0.5) * _differ(clauses.negations)

    # A lone noun has no roles to line up, so its topic is all that can be compared.
    have_verbs = is_present(clauses.verbs).reshape(2, -1).all(axis=0)
    evidence = {part: np.where(have_verbs, values, 0) for part, values in evidence.items()}
    return evidence | {"words": agreement(_cosines(summed_words(usage, clauses)))}


def knows(usage: Usage, clauses: Clauses) -> np.ndarray:
    """Whether the corpus has the verbs of each pair or, in a phrase with no verb, a noun."""
    has_verb = is_present(clauses.verbs)
    is_known = usage.predicates.rows(clauses.verbs) >= 0
    if not has_verb.all():
        is_known |= ~has_verb & summed_words(usage, clauses).any(axis=1)
    return np.asarray(is_known.reshape(2, -1).all(axis=0))
