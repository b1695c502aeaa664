"""One batch of parses as the tables see it: each token's word and class, and each verb's arguments."""

from functools import cached_property

import numpy as np
import pyarrow as pa

from verbspace.data.columns import Words, matching_rows
from verbspace.data.counted import WORD_CLASSES
from verbspace.data.views import LINKS, LOGICAL, RELATIONS, Arguments, View
from verbspace.data.words import Spelling, normalised
from verbspace.settings.stages import WordSettings
from verbspace.triples.arcs import Arcs
from verbspace.triples.arguments import find_arguments
from verbspace.triples.schemes import SCHEMES, Role
from verbspace.triples.tree import Tree
from verbspace.triples.unspoken import Clauses

# What the models see in place of each name that is an argument, under `words.names: class`.
ANY_NAME = "<name>"


def _with_every_verb(arcs: Arcs, verbs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The arcs' verbs and nouns, sorted by verb. A verb that has no arc gets the noun 0."""
    lacking = verbs[~np.isin(verbs, arcs.verb, kind="table")]
    all_verbs = np.append(arcs.verb, lacking)
    all_nouns = np.append(arcs.noun, np.zeros_like(lacking))
    order = np.argsort(all_verbs, kind="stable")
    return all_verbs[order], all_nouns[order]


def _prefixed(verb: str, prefix: str) -> str:
    """Some treebanks' lemmas hold the prefix already."""
    return prefix + verb.removeprefix(prefix).lstrip("_+")


class Extraction:
    def __init__(self, parses: pa.Table, language: str, settings: WordSettings) -> None:
        self.tree = tree = Tree(parses, language)
        clauses = Clauses(tree)
        self.is_passive = clauses.is_passive
        self.arcs = find_arguments(tree, clauses)
        self.arguments = Arguments(
            relation=Words(self.arcs.relation, RELATIONS),
            link=Words(self.arcs.link, LINKS),
            is_pronoun=tree.is_pronoun[self.arcs.noun],
        )
        is_particle = tree.has(Role.PARTICLE, Role.PREVERB, Role.LIGHT_VERB_NOUN) & tree.is_verb[tree.head]
        # Dutch treebanks also call a phrase such as "ten grondslag" a particle.
        is_particle &= ~(tree.has_child(tree.token > tree.head) & (tree.language == "nl"))
        self.particles = tree.child(is_particle)
        self.words = self._spelled(Spelling(settings.split_classes, settings.spelling))
        self.model_words = self.words
        if settings.names == "class":
            names = self.arcs.noun[tree.is_name[self.arcs.noun]]
            self.model_words = self.words.replaced(names, Words(np.zeros_like(names), [ANY_NAME]))

    def _spelled(self, spelling: Spelling) -> Words:
        """Each token's word in the tables. A verb has its mark and its particle."""
        tree = self.tree
        lemmas = tree.lemma.lowered(lambda lemma: lemma and normalised(lemma))
        if spelling.respelled:
            lemmas = lemmas.mapped(lambda lemma: spelling.respelled.get(lemma, lemma))
        verbs = np.flatnonzero(tree.is_verb)
        spelled = lemmas[verbs].compact()

        particles = self.particles[verbs]
        is_noun = tree.has(Role.LIGHT_VERB_NOUN)[particles]
        is_prefix = (tree.has_tag("separable_prefix") | tree.has(Role.PREVERB))[particles]
        is_prefix |= tree.language in SCHEMES["prefixing_languages"]
        joins = [
            (is_noun, "{1}_{0}".format),
            (is_prefix & ~is_noun, _prefixed),
            (~is_prefix & ~is_noun, "{0}_{1}".format),
        ]
        for is_of_kind, join in joins:
            rows = np.flatnonzero(is_of_kind & (particles > 0))
            spelled = spelled.replaced(rows, spelled[rows].joined(lemmas[particles[rows]], join).mapped(spelling.word))
        if spelling.mark:
            spelled = spelled.mapped(lambda verb: verb + spelling.mark)
        return self._with_long_prepositions(lemmas.replaced(verbs, spelled))

    def _with_long_prepositions(self, words: Words) -> Words:
        """As `because_of` and `due_to`."""
        tree = self.tree
        ends = np.flatnonzero(tree.is_listed("preposition_ends") & (tree.head == tree.token - 1))
        starts = ends[tree.has(Role.CASE)[ends - 1]] - 1
        return words.replaced(starts, words[starts].joined(words[starts + 1], "{}_{}".format))

    def arcs_in_role(self, view: View, role: str) -> Arcs:
        return self.arcs.where(view.in_role(role, self.arguments))

    @cached_property
    def classes(self) -> Words:
        tree = self.tree
        is_argument = np.zeros(len(tree.token), bool)
        is_argument[self.arcs.noun] = True
        # The first that holds decides.
        tests = {
            "verb": tree.is_verb,
            "name": tree.is_name,
            "noun": tree.is_noun,
            "pronoun": is_argument,
            "modifier": tree.upos.among({"ADJ", "ADV"}),
            "punctuation": tree.upos.among({"PUNCT"}),
        }
        numbers = [np.int8(WORD_CLASSES.index(name)) for name in tests]
        return Words(np.select(list(tests.values()), numbers, np.int8(WORD_CLASSES.index("other"))), WORD_CLASSES)

    @cached_property
    def triples(self) -> dict[str, np.ndarray]:
        """Token numbers of logical triples: each subject of a verb with each object, and 0 for none."""
        subject_arcs = self.arcs_in_role(LOGICAL, "subject")
        object_arcs = self.arcs_in_role(LOGICAL, "object")
        verbs = np.flatnonzero(np.bincount(np.append(subject_arcs.verb, object_arcs.verb)))
        subject_verbs, subjects = _with_every_verb(subject_arcs, verbs)
        object_verbs, objects = _with_every_verb(object_arcs, verbs)
        left, right = matching_rows(subject_verbs, object_verbs)
        return {"subject": subjects[left], "verb": subject_verbs[left], "object": objects[right]}
