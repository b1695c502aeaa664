"""Every verb's noun and pronoun arguments, with the relation of each and how it was reached."""

import numpy as np

from verbspace.data.columns import matching_rows
from verbspace.triples.arcs import (
    AGENT,
    COMPLEMENT,
    CONJUNCT,
    DIRECT,
    INDIRECT,
    OBJECT,
    OBLIQUE,
    PARTITIVE,
    PASSIVE_INDIRECT,
    PASSIVE_OBLIQUE,
    PASSIVE_SUBJECT,
    QUANTIFIER,
    RELATIVE,
    RELATIVIZER,
    SUBJECT,
    Arcs,
)
from verbspace.triples.schemes import Role
from verbspace.triples.tree import Tree
from verbspace.triples.unspoken import Clauses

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


def _direct_arcs(tree: Tree) -> Arcs:
    nouns = np.flatnonzero(tree.has(*RELATION_OF))
    relations = np.array([RELATION_OF.get(role, 0) for role in Role])[tree.role[nouns]]
    prepositions = np.where(relations >= AGENT, tree.preposition[nouns], 0)
    return Arcs(tree.head[nouns], nouns, nouns, relations, np.full(len(nouns), DIRECT), prepositions)


def _redirected(arcs: Arcs, moves: np.ndarray, to: np.ndarray, link: int, old_link: int) -> tuple[Arcs, Arcs]:
    """The arcs, with each noun that `moves` replaced by its entry in `to`; and the direct ones as they were."""
    is_moved = moves[arcs.noun]
    moved = arcs.where(is_moved)
    as_spoken = moved.where(moved.link == DIRECT).linked(old_link)
    moved = moved._replace(noun=to[moved.noun]).linked(link)
    return Arcs.stacked(arcs.where(~is_moved), moved.where(moved.noun > 0)), as_spoken


def _counted_nouns(tree: Tree) -> np.ndarray:
    """For "two" in "two of the soldiers", the soldiers."""
    is_of_phrase = tree.has(Role.OBLIQUE) & tree.is_listed("partitive_prepositions")[tree.preposition]
    counted = tree.child(is_of_phrase & tree.is_nominal & tree.is_quantifier[tree.head])
    # "The soldiers, two of whom fell".
    of_whom = np.flatnonzero(tree.is_listed("wh_words")[counted])
    verbs = tree.head[of_whom]
    counted[of_whom] = np.where(tree.has(Role.RELATIVE)[verbs], tree.head[verbs], 0)
    return counted


def _with_conjuncts(tree: Tree, arcs: Arcs) -> Arcs:
    is_conjunct = tree.has(Role.CONJUNCT)
    # A conjunct with a subject or a copula is a clause of its own.
    conjuncts = np.flatnonzero(is_conjunct & tree.is_nominal & ~tree.has_child(tree.has(Role.SUBJECT, Role.AUXILIARY)))
    firsts = tree.climbed(is_conjunct & ~tree.is_verbal)[conjuncts]
    order = np.argsort(firsts, kind="stable")
    firsts = firsts[order]
    conjuncts = conjuncts[order]
    within_limit = np.arange(len(firsts)) - np.searchsorted(firsts, firsts) < MAX_CONJUNCTS
    rows, matches = matching_rows(arcs.noun, firsts[within_limit])
    copies = arcs.at(rows)
    nouns = conjuncts[within_limit][matches]
    own_preposition = np.where(copies.preposition > 0, tree.preposition[nouns], 0)
    copies = copies._replace(
        noun=nouns,
        link=np.where(copies.link == DIRECT, CONJUNCT, copies.link),
        preposition=np.where(own_preposition, own_preposition, copies.preposition),
    )
    # In "a man who sings and a woman", she does not sing.
    return Arcs.stacked(arcs, copies.where((copies.link != RELATIVE) | (copies.noun < copies.verb)))


def _cannot_act(tree: Tree) -> np.ndarray:
    """As in "by Friday" and "by mistake", but not "by Theresa May" or "by enemy forces"."""
    is_time = tree.is_listed("times") & ~tree.has_child(tree.is_name & tree.has(Role.COMPOUND))
    idioms = np.flatnonzero(tree.is_listed("idioms"))
    is_idiom = np.zeros_like(is_time)
    is_idiom[idioms] = (tree.preposition[idioms] == tree.word_start[idioms] - 1) & ~tree.has_tag("plural")[idioms]
    return np.asarray(is_time | is_idiom | tree.is_listed("measures"))


def _settle_passives(tree: Tree, clauses: Clauses, arcs: Arcs) -> None:
    in_passive = clauses.is_passive[arcs.verb]
    is_subject = in_passive & (arcs.relation == SUBJECT)
    # "The student was given a book": with the object still there, the subject is the recipient.
    arcs.relation[is_subject] = np.where(clauses.object[arcs.verb[is_subject]], PASSIVE_INDIRECT, PASSIVE_SUBJECT)
    # "The law is relied upon".
    stranded = tree.child(tree.is_stranded & (tree.token == tree.head + 1) & ~tree.is_listed("agent_prepositions"))
    is_oblique = (arcs.relation == PASSIVE_SUBJECT) & (stranded[arcs.verb] > 0)
    arcs.relation[is_oblique] = PASSIVE_OBLIQUE
    arcs.preposition[is_oblique] = stranded[arcs.verb[is_oblique]]
    is_by_phrase = (arcs.relation == OBLIQUE) & tree.is_listed("agent_prepositions")[arcs.preposition]
    arcs.relation[in_passive & is_by_phrase] = AGENT
    arcs.relation[(arcs.relation == AGENT) & _cannot_act(tree)[arcs.noun]] = OBLIQUE


def find_arguments(tree: Tree, clauses: Clauses) -> Arcs:
    """Sorted by verb, then noun."""
    arcs = Arcs.stacked(_direct_arcs(tree), clauses.unspoken_arcs())
    arcs = arcs.where(tree.is_verb[arcs.verb])
    arcs, relativizers = _redirected(arcs, clauses.is_relativizer, clauses.antecedent, RELATIVE, RELATIVIZER)
    arcs = _with_conjuncts(tree, arcs)
    counted = _counted_nouns(tree)
    arcs, quantifiers = _redirected(arcs, counted > 0, counted, PARTITIVE, QUANTIFIER)

    arcs = Arcs.stacked(arcs, relativizers, quantifiers)
    # A reflexive outside English is mostly a part of its verb.
    is_reflexive = tree.has_feature("Reflex", "Yes") & (tree.language != "en")
    arcs = arcs.where((tree.is_nominal & ~is_reflexive)[arcs.noun])
    _settle_passives(tree, clauses, arcs)
    return arcs.at(np.argsort(arcs.verb * len(tree.token) + arcs.noun, kind="stable"))
