"""What labels and tags mean to the extractor, whatever their scheme. The tables are in schemes.yaml."""

from enum import IntEnum
from pathlib import Path

import yaml

SCHEMES = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
TAGS = {name: frozenset(tags) for name, tags in SCHEMES["tags"].items()}


class Role(IntEnum):
    OTHER = 0
    SUBJECT = 1
    PASSIVE_SUBJECT = 2
    OBJECT = 3
    INDIRECT = 4
    OBLIQUE = 5
    AGENT = 6
    PREPOSITION = 7
    PREPOSITIONAL_OBJECT = 8
    PREPOSITIONAL_CLAUSE = 9
    CASE = 10
    CONJUNCT = 11
    COMPLEMENT = 12
    PREDICATE = 13
    CLAUSE = 14
    RELATIVE = 15
    NOUN_CLAUSE = 16
    PARTICLE = 17
    PREVERB = 18
    LIGHT_VERB_NOUN = 19
    AUXILIARY = 20
    PASSIVE_AUXILIARY = 21
    CHAIN = 22
    MARKER = 23
    COMPOUND = 24
    ATTRIBUTE = 25
    MODIFIER = 26
    # Not the last part of a hyphenated word.
    ABSORBED = 27
    # A clause or an empty "there", which is no argument but takes the subject's place.
    OTHER_SUBJECT = 28
    # As "se" in "se vende".
    PASSIVE_PRONOUN = 29


ROLE_OF = {
    label: Role[role.upper()]
    for scheme in SCHEMES["labels"].values()
    for role, labels in scheme.items()
    for label in labels
}


def role_of(label: str) -> Role:
    """A subtype that is not listed counts as its base label."""
    return ROLE_OF.get(label, ROLE_OF.get(label.partition(":")[0], Role.OTHER))
