"""What is said of each verb, besides its arguments: negation, modality, tense, and the word that governs it."""

from functools import cached_property

import numpy as np

from verbspace.data.clauses import TENSES
from verbspace.data.columns import Words
from verbspace.triples.arcs import OBJECT, PASSIVE_SUBJECT, RELATIVE, SUBJECT, Arcs
from verbspace.triples.schemes import Role
from verbspace.triples.tree import Tree

NO_TENSE, PAST, PRESENT, FUTURE = range(len(TENSES))


def _next(truths: np.ndarray) -> np.ndarray:
    return np.append(truths[1:], False)


class Marks:
    """Each is an array over tokens."""

    def __init__(self, tree: Tree, arcs: Arcs) -> None:
        self.tree = tree
        self.arcs = arcs
        self.is_auxiliary = tree.has(Role.AUXILIARY, Role.PASSIVE_AUXILIARY) & tree.is_verbal

    @cached_property
    def _conjunction(self) -> np.ndarray:
        """For a conjunct, the last "and", "or" or "but" between it and its head."""
        tree = self.tree
        conjuncts = np.flatnonzero(tree.has(Role.CONJUNCT))
        conjunctions = np.append(0, np.flatnonzero(tree.upos.among({"CCONJ"})))
        latest = conjunctions[np.searchsorted(conjunctions, conjuncts) - 1]
        found = np.zeros_like(tree.token)
        found[conjuncts] = np.where(latest > tree.head[conjuncts], latest, 0)
        return found

    @cached_property
    def _is_bare_conjunct(self) -> np.ndarray:
        """As "approve" in "will read and approve": the words before the first verb hold for it too."""
        tree = self.tree
        is_alike = (tree.tag.ids == tree.tag.ids[tree.head]) | tree.has_tag("base_form")
        has_its_own = tree.has_auxiliary | tree.has_child(tree.has(Role.SUBJECT, Role.PASSIVE_SUBJECT))
        return np.asarray(tree.has(Role.CONJUNCT) & tree.is_verbal & is_alike & ~has_its_own)

    @cached_property
    def _leader(self) -> np.ndarray:
        return self.tree.climbed(self._is_bare_conjunct)

    def _negated_by_own_words(self) -> np.ndarray:
        tree = self.tree
        is_negator = tree.is_listed("negators", "negative_determiners") | tree.has_feature("Polarity", "Neg")
        is_negator &= ~tree.upos.among({"INTJ", "PRON"}) & ~_next(tree.is_listed("focus_words"))
        # A later "nor" opens the next clause.
        is_negator &= tree.is_before_head | ~tree.upos.among({"CCONJ"})
        is_negator |= tree.is_listed("continuing_words") & np.roll(is_negator, 1) & tree.upos.among({"ADV"})
        is_negated_verb = is_negator & tree.is_verbal
        is_negator &= ~tree.is_verb & ~tree.has(Role.SUBJECT, Role.OBJECT, Role.OBLIQUE)
        is_privative = tree.is_listed("privatives")
        is_negator |= is_privative & tree.has(Role.MARKER)
        # Some schemes hang "not" on the auxiliary.
        is_negator |= self.is_auxiliary & tree.has_child(is_negator)
        after_privative = tree.has(Role.PREPOSITIONAL_CLAUSE, Role.PREPOSITIONAL_OBJECT) & is_privative[tree.head]
        return np.asarray(tree.has_child(is_negator) | is_negated_verb | after_privative)

    def _negated_by_arguments(self) -> np.ndarray:
        tree = self.tree
        is_negative = tree.is_listed("negative_determiners") | tree.has_feature("PronType", "Neg")
        has_determiner = tree.has_child(is_negative & tree.is_before_head & ~tree.upos.among({"INTJ"}))
        is_nothing = tree.is_listed("negative_pronouns") & (tree.is_pronoun | (tree.language == "en"))
        is_empty = has_determiner | is_nothing | (is_negative & tree.is_pronoun)
        # "Not a senator read it", but "read not the bill but the report".
        is_denied = tree.has_child(
            tree.is_listed("negators") & ~_next(tree.is_listed("focus_words")) & tree.is_before_head
        )

        arcs = self.arcs
        is_subject = (arcs.relation == SUBJECT) | (arcs.relation == PASSIVE_SUBJECT)
        denies = (is_subject | (arcs.relation == OBJECT)) & is_empty[arcs.phrase]
        denies |= is_subject & is_denied[arcs.phrase]
        is_negated = np.zeros(len(tree.token), bool)
        is_negated[arcs.verb[denies & (arcs.link != RELATIVE)]] = True
        return is_negated

    def negated(self) -> np.ndarray:
        tree = self.tree
        is_negated = self._negated_by_own_words()
        is_negated |= tree.is_listed("negative_conjunctions")[self._conjunction] & tree.is_verbal
        # "Did not read and approve", "never read or approved"; but "never rested and won".
        is_in_scope = tree.has_auxiliary[self._leader] | tree.is_listed("alternatives")[self._conjunction]
        shares = self._is_bare_conjunct & is_in_scope & ~tree.is_listed("contrasts")[self._conjunction]
        return np.asarray(is_negated | is_negated[tree.climbed(shares & ~is_negated)] | self._negated_by_arguments())

    @cached_property
    def modal(self) -> np.ndarray:
        """The modal verb's token, or 0."""
        tree = self.tree
        is_modal = tree.is_listed("modals")
        modals = tree.child(self.is_auxiliary & is_modal)
        # Parsers make "ought" and French "pouvoir" the head.
        under_modal = tree.has(Role.COMPLEMENT) & is_modal[tree.head] & tree.is_verbal[tree.head]
        return np.where(under_modal, tree.head, modals)[self._leader]

    def tense(self) -> Words:
        """That of the clause's finite verb."""
        tree = self.tree
        is_finite = ~tree.has_feature("VerbForm", "Part", "Inf", "Ger", "Conv")
        tenses = np.zeros(len(tree.token), np.int8)
        tenses[tree.has_tag("past") | (is_finite & tree.has_feature("Tense", "Past", "Imp", "Pqp"))] = PAST
        tenses[tree.has_tag("present") | (is_finite & tree.has_feature("Tense", "Pres"))] = PRESENT
        tenses[tree.is_listed("future_modals") & self.is_auxiliary | tree.has_feature("Tense", "Fut")] = FUTURE
        finite = np.where(tree.has_auxiliary, tree.child(self.is_auxiliary & (tenses > NO_TENSE)), tree.token)
        return Words(tenses[finite[self._leader]], TENSES)

    def governor(self) -> np.ndarray:
        """The verb or adjective whose complement the clause is, or 0."""
        tree = self.tree
        is_reported = tree.has(Role.CLAUSE) & (~tree.is_before_head | tree.is_listed("reporting")[tree.head])
        governor = np.where(tree.has(Role.COMPLEMENT) | is_reported, tree.head, 0)
        # "Prevented it from passing": through the preposition.
        is_prevented = tree.has(Role.PREPOSITIONAL_CLAUSE) & tree.is_listed("preventing")[tree.head[tree.head]]
        governor[is_prevented] = tree.head[tree.head[is_prevented]]
        governor[~(tree.is_verb | tree.upos.among({"ADJ"}))[governor] | tree.is_listed("modals")[governor]] = 0
        return np.asarray(governor[tree.climbed(tree.has(Role.CONJUNCT))])
