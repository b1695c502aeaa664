"""A batch of trees in one scheme-free form: a role for each arc, with main verbs as heads."""

from enum import IntEnum
from pathlib import Path

import numpy as np
import pyarrow as pa
import yaml

from verbspace.data.columns import Words

TABLES = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
WORDS = {name: frozenset(words) for name, words in TABLES["words"].items()}
TAGS = {name: frozenset(tags) for name, tags in TABLES["tags"].items()}
COLUMNS = ["sentence", "form", "lemma", "upos", "tag", "head", "label"]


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
    CASE = 9
    CONJUNCT = 10
    COMPLEMENT = 11
    CLAUSE = 12
    RELATIVE = 13
    NOUN_CLAUSE = 14
    PARTICLE = 15
    AUXILIARY = 16
    PASSIVE_AUXILIARY = 17
    CHAIN = 18


ROLE_OF = {
    label: Role[role.upper()]
    for scheme in TABLES["schemes"].values()
    for role, labels in scheme.items()
    for label in labels
}


def _role(label: str) -> Role:
    """A subtype that is not listed counts as its base label."""
    return ROLE_OF.get(label, ROLE_OF.get(label.partition(":")[0], Role.OTHER))


def chase(pointers: np.ndarray) -> np.ndarray:
    """Follow pointers to the ones that point at themselves. Sentences are far shorter than 2 ** 12."""
    for _ in range(12):
        further = pointers[pointers]
        if np.array_equal(further, pointers):
            break
        pointers = further
    return pointers


class Tree:
    """Arrays over tokens. Token 0 is added as "nobody": the head of roots, and the child that is absent."""

    def __init__(self, parses: pa.Table) -> None:
        def words(name: str) -> Words:
            column = Words.of(parses[name])
            return Words(np.append(len(column.vocabulary), column.ids), [*column.vocabulary, ""])

        self.token = np.arange(len(parses) + 1)
        self.sentence = np.append(-1, parses["sentence"].to_numpy())
        offsets = np.append(0, parses["head"].to_numpy())
        self.head = np.where(offsets, self.token + offsets, 0)
        self.role = words("label").numbers(_role)
        self.form = words("form")
        self.upos = words("upos")
        self.tag = words("tag")
        self.lemma = words("lemma").mapped(str.lower)

        self.is_noun = self.upos.among({"NOUN", "PROPN"})
        self.is_pronoun = self.upos.among({"PRON", "DET"})
        self.is_verbal = self.upos.among({"VERB", "AUX"})
        self.is_past_participle = self.tag.among(TAGS["past_participle"])
        self._raise_main_verbs()
        self._settle_roles()

        # Taggers call a main "have" or "do" an auxiliary; an object shows that it is not one.
        self.is_verb = self.upos.among({"VERB"}) | (self.is_verbal & (self.child(self.has(Role.OBJECT)) > 0))
        self.is_verb &= ~self.has(Role.AUXILIARY, Role.PASSIVE_AUXILIARY) & ~self.lemma.among(WORDS["copulas"])

    def has(self, *roles: Role) -> np.ndarray:
        wanted_bits = sum(1 << role for role in roles)
        return np.asarray((1 << self.role) & wanted_bits, bool)

    def child(self, wanted: np.ndarray, last: bool = False) -> np.ndarray:
        """For each token, its first (or last) child among the wanted tokens."""
        children = np.flatnonzero(wanted)
        if not last:
            children = children[::-1]  # Of several writes to one head, the last stays.
        found = np.zeros_like(self.token)
        found[self.head[children]] = children
        found[0] = 0
        return found

    def _raise_main_verbs(self) -> None:
        """Where auxiliaries head the verb, give their place and their dependents to the main verb."""
        links = self.has(Role.CHAIN)
        if not links.any():
            return
        is_auxiliary = self.upos.among({"AUX"}) | self.lemma.among(WORDS["auxiliaries"])
        self.role[links] = Role.COMPLEMENT
        below = self.child(links & self.is_verbal & is_auxiliary[self.head])
        auxiliaries = np.flatnonzero(below)
        main = chase(np.where(below, below, self.token))
        above = self.token.copy()
        above[below[auxiliaries]] = auxiliaries
        top = chase(above)
        self.head, self.role = main[self.head[top]], self.role[top]
        is_passive = self.lemma.among(WORDS["passive_auxiliaries"]) & self.is_past_participle[main] & (below == main)
        self.head[auxiliaries] = main[auxiliaries]
        self.role[auxiliaries] = np.where(is_passive[auxiliaries], Role.PASSIVE_AUXILIARY, Role.AUXILIARY)

    def _settle_roles(self) -> None:
        """Tell apart what a coarse scheme writes with one label."""
        role, head = self.role, self.head
        self.is_infinitive = self.child(self.tag.among(TAGS["infinitive_mark"])) > 0
        self.has_auxiliary = self.child(self.has(Role.AUXILIARY, Role.PASSIVE_AUXILIARY)) > 0
        verb_as_object = self.has(Role.OBJECT) & self.is_verbal
        role[verb_as_object] = np.where(self.is_infinitive[verb_as_object], Role.COMPLEMENT, Role.CLAUSE)

        on_noun = self.has(Role.RELATIVE, Role.NOUN_CLAUSE)
        role[on_noun & (head > self.token)] = Role.OTHER

        objects = self.has(Role.OBJECT) & (self.is_noun | self.is_pronoun)
        role[objects & (self.token > head) & (self.child(objects, last=True)[head] > self.token)] = Role.INDIRECT

        # Make the noun after a preposition depend on the verb, as UD has it.
        prepositions = self.has(Role.PREPOSITION, Role.AGENT, Role.INDIRECT) & self.upos.among({"ADP", "SCONJ", "PART"})
        nouns = self.child(self.has(Role.PREPOSITIONAL_OBJECT) & (self.is_noun | self.is_pronoun))
        self.is_stranded = prepositions & (self.token > head) & (self.child(self.has(Role.PREPOSITIONAL_OBJECT)) == 0)
        marks = np.flatnonzero(prepositions & (nouns > 0))
        role[nouns[marks]] = np.where(role[marks] == Role.AGENT, Role.AGENT, Role.OBLIQUE)
        head[nouns[marks]] = head[marks]
        role[prepositions] = Role.OTHER
        role[marks], head[marks] = Role.CASE, nouns[marks]
