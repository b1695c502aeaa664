"""Every verb's noun and pronoun arguments, with the relation of each and how it was reached."""

from typing import NamedTuple

import numpy as np

from verbspace.data.columns import matching_rows
from verbspace.data.views import LINKS, RELATIONS
from verbspace.triples.tree import TAGS, WORDS, Role, Tree, chase

SUBJECT, PASSIVE_SUBJECT, PASSIVE_INDIRECT, OBJECT, INDIRECT, AGENT, OBLIQUE, COMPLEMENT = range(len(RELATIONS))
DIRECT, RELATIVIZER, CONJUNCT, SHARED, CONTROL, RELATIVE = range(len(LINKS))

RELATION_OF = {
    Role.SUBJECT: SUBJECT,
    Role.PASSIVE_SUBJECT: SUBJECT,
    Role.OBJECT: OBJECT,
    Role.INDIRECT: INDIRECT,
    Role.AGENT: AGENT,
    Role.OBLIQUE: OBLIQUE,
    Role.COMPLEMENT: COMPLEMENT,
}
MAX_CONJUNCTS = 50


class Arcs(NamedTuple):
    """Token numbers, but for `relation` and `link`. A `preposition` of 0 is none."""

    verb: np.ndarray
    noun: np.ndarray
    relation: np.ndarray
    link: np.ndarray
    preposition: np.ndarray

    def where(self, rows: np.ndarray) -> "Arcs":
        return Arcs(*(column[rows] for column in self))


def _arcs(nouns: np.ndarray, relation: int, link: int | np.ndarray) -> Arcs:
    """From an array that gives each verb a noun, or 0."""
    verbs = np.flatnonzero(nouns)
    links = np.broadcast_to(link, nouns.shape)[verbs]
    return Arcs(verbs, nouns[verbs], np.full(len(verbs), relation), links, np.zeros_like(verbs))


def _stacked(*parts: Arcs) -> Arcs:
    return Arcs(*map(np.concatenate, zip(*parts, strict=True)))


class _Clauses:
    """What each token has as the head of a clause."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.subject = tree.child(tree.has(Role.SUBJECT, Role.PASSIVE_SUBJECT), last=True)
        self.object = tree.child(tree.has(Role.OBJECT))
        self.is_conjunct = tree.has(Role.CONJUNCT)
        self.on_noun = tree.has(Role.RELATIVE, Role.NOUN_CLAUSE) & (tree.is_noun | tree.is_pronoun)[tree.head]
        self.is_passive = self._passives()

    def _passives(self) -> np.ndarray:
        tree = self.tree
        marked = tree.child(tree.has(Role.PASSIVE_SUBJECT, Role.PASSIVE_AUXILIARY, Role.AGENT)) > 0
        bare = tree.is_past_participle & ~tree.has_auxiliary & (self.subject == 0)
        marked |= bare & self.on_noun
        # "was read and approved": a bare participle takes the voice of the verb before it.
        follows = self.is_conjunct & ((bare & ~marked & (self.object == 0)) | ~tree.is_verbal)
        return np.asarray(marked[chase(np.where(follows, tree.head, tree.token))])

    def antecedents(self) -> np.ndarray:
        """For each relative pronoun, the noun that it stands for."""
        tree = self.tree
        clause = chase(np.where(self.is_conjunct, tree.head, tree.token))[tree.head]
        is_relativizer = tree.is_pronoun & tree.lemma.among(WORDS["relative_pronouns"]) & (tree.token < tree.head)
        return np.where(is_relativizer & self.on_noun[clause] & (tree.token > tree.head[clause]), tree.head[clause], 0)

    def gaps(self, antecedents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The noun that is a clause's unspoken subject ("the man walking"), or object ("the book I read")."""
        tree = self.tree
        wh_words = np.cumsum(tree.lemma.among(WORDS["wh_words"]))
        is_open = self.on_noun & ~tree.is_infinitive & (wh_words == wh_words[tree.head])
        is_open &= tree.child(antecedents > 0) == 0
        is_relative = tree.has(Role.RELATIVE)
        is_participle = tree.is_past_participle | tree.tag.among(TAGS["present_participle"])
        # In "a way of making it", the noun is not the subject.
        has_mark = tree.child(tree.upos.among({"ADP", "SCONJ"}) & (tree.token < tree.head)) > 0
        as_subject = is_open & (self.subject == 0) & (is_relative | (is_participle & ~has_mark))
        as_object = is_open & is_relative & (self.subject > 0) & (self.object == 0) & ~self.is_passive
        as_object &= tree.child(tree.has(Role.COMPLEMENT, Role.CLAUSE) | tree.is_stranded) == 0
        as_object &= ~tree.lemma.among(WORDS["gapless_nouns"])[tree.head]
        return np.where(as_subject, tree.head, 0), np.where(as_object, tree.head, 0)

    def inherited_subjects(self, gap_subject: np.ndarray) -> Arcs:
        """For verbs with no subject of their own: that of a coordinated or a controlling verb."""
        tree = self.tree
        is_controlled = tree.has(Role.COMPLEMENT) & tree.is_verbal
        controller = np.where(self.object, self.object, tree.child(tree.has(Role.INDIRECT)))[tree.head]
        controls_by_object = ~tree.lemma.among(WORDS["subject_control"])[tree.head]
        controller = np.where(is_controlled & controls_by_object & (controller < tree.token), controller, 0)
        known = np.select([self.subject > 0, gap_subject > 0], [self.subject, gap_subject], controller)
        inherits = (known == 0) & (is_controlled | self.is_conjunct)
        giver = chase(np.where(inherits, tree.head, tree.token))
        subjects = np.where(self.subject == 0, known[giver], 0)
        return _arcs(subjects, SUBJECT, np.select([gap_subject > 0, is_controlled], [RELATIVE, CONTROL], SHARED))

    def shared_objects(self) -> Arcs:
        """In "read and approved the report", parsers give the object to only one of the two verbs."""
        tree = self.tree
        second = np.flatnonzero(self.is_conjunct & tree.is_verb & (self.subject == 0) & ~self.is_passive)
        first = tree.head[second]
        shared = np.zeros_like(tree.token)
        backward = (second - first == 2) & (self.object[first] == 0) & ~self.is_passive[first]
        shared[first[backward]] = self.object[second[backward]]
        forward = (self.object[first] > second) & (self.object[second] == 0)
        shared[second[forward]] = self.object[first[forward]]
        return _arcs(shared, OBJECT, SHARED)


def _direct_arcs(tree: Tree) -> Arcs:
    nouns = np.flatnonzero(tree.has(*RELATION_OF))
    relations = np.array([RELATION_OF.get(role, 0) for role in Role])[tree.role[nouns]]
    prepositions = np.where(relations >= AGENT, tree.child(tree.has(Role.CASE))[nouns], 0)
    return Arcs(tree.head[nouns], nouns, relations, np.full(len(nouns), DIRECT), prepositions)


def _with_conjuncts(tree: Tree, arcs: Arcs) -> Arcs:
    conjuncts = np.flatnonzero(tree.has(Role.CONJUNCT) & (tree.is_noun | tree.is_pronoun))
    # A conjunct with a subject or a copula is a clause of its own.
    conjuncts = conjuncts[(tree.child(tree.has(Role.SUBJECT, Role.AUXILIARY)) == 0)[conjuncts]]
    firsts = chase(np.where(tree.has(Role.CONJUNCT) & ~tree.is_verbal, tree.head, tree.token))[conjuncts]
    order = np.argsort(firsts, kind="stable")
    firsts, conjuncts = firsts[order], conjuncts[order]
    within_limit = np.arange(len(firsts)) - np.searchsorted(firsts, firsts) < MAX_CONJUNCTS
    rows, matches = matching_rows(arcs.noun, firsts[within_limit])
    copies = arcs.where(rows)
    nouns = conjuncts[within_limit][matches]
    own_preposition = np.where(copies.preposition > 0, tree.child(tree.has(Role.CASE))[nouns], 0)
    copies = copies._replace(
        noun=nouns,
        link=np.where(copies.link == DIRECT, CONJUNCT, copies.link),
        preposition=np.where(own_preposition, own_preposition, copies.preposition),
    )
    return _stacked(arcs, copies)


def find_arguments(tree: Tree) -> Arcs:
    """Sorted by verb, then noun."""
    clauses = _Clauses(tree)
    antecedents = clauses.antecedents()
    gap_subject, gap_object = clauses.gaps(antecedents)
    arcs = _stacked(
        _direct_arcs(tree),
        clauses.inherited_subjects(gap_subject),
        clauses.shared_objects(),
        _arcs(gap_object, OBJECT, RELATIVE),
    )
    arcs = arcs.where(tree.is_verb[arcs.verb] & (tree.is_noun | tree.is_pronoun)[arcs.noun])

    is_relativizer = antecedents[arcs.noun] > 0
    resolved = arcs.where(is_relativizer)
    resolved = resolved._replace(noun=antecedents[resolved.noun], link=np.full(len(resolved.noun), RELATIVE))
    spoken = arcs.where(is_relativizer & (arcs.link == DIRECT))
    spoken = spoken._replace(link=np.full(len(spoken.noun), RELATIVIZER))
    arcs = _stacked(_with_conjuncts(tree, _stacked(arcs.where(~is_relativizer), resolved)), spoken)

    in_passive = clauses.is_passive[arcs.verb]
    passive_subject = in_passive & (arcs.relation == SUBJECT)
    # "The student was given a book": with the object still there, the subject is the recipient.
    arcs.relation[passive_subject] = np.where(
        clauses.object[arcs.verb[passive_subject]], PASSIVE_INDIRECT, PASSIVE_SUBJECT
    )
    by_phrase = (arcs.relation == OBLIQUE) & tree.lemma[arcs.preposition].among(WORDS["agent_prepositions"])
    arcs.relation[in_passive & by_phrase] = AGENT
    return arcs.where(np.lexsort((arcs.noun, arcs.verb)))
