"""The arguments that a clause does not spell out: those of relative, controlled and coordinated verbs."""

import numpy as np

from verbspace.triples.arcs import CONTROL, OBJECT, RELATIVE, SHARED, SUBJECT, Arcs
from verbspace.triples.raw_tree import followed
from verbspace.triples.schemes import Role
from verbspace.triples.tree import Tree


def _count_after(is_counted: np.ndarray, starts: np.ndarray, lasts: np.ndarray) -> np.ndarray:
    """How many such tokens there are after each start, up to and with its last."""
    counted = np.flatnonzero(is_counted)
    return np.asarray(np.searchsorted(counted, lasts, "right") - np.searchsorted(counted, starts, "right"))


class Clauses:
    """What each token has as the head of a clause."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.subject = tree.child(tree.has(Role.SUBJECT, Role.PASSIVE_SUBJECT))
        self.object = tree.child(tree.has(Role.OBJECT))
        self.is_conjunct = tree.has(Role.CONJUNCT)
        self.on_noun = tree.has(Role.RELATIVE, Role.NOUN_CLAUSE) & tree.is_nominal[tree.head]
        self.is_passive = self._passives()
        self.is_relativizer, self.antecedent = self._relativizers()

    def _marked_passives(self) -> np.ndarray:
        tree = self.tree
        marks = tree.has(Role.PASSIVE_SUBJECT, Role.PASSIVE_AUXILIARY, Role.PASSIVE_PRONOUN, Role.AGENT)
        is_passive = tree.has_child(marks) | tree.has_feature("Voice", "Pass")
        if tree.language == "en":
            # In "she's written a book", the parser takes "has" for "is".
            last_auxiliary = tree.child(tree.has(Role.PASSIVE_AUXILIARY), last=True)
            verbs = np.flatnonzero(last_auxiliary > 0)
            cannot_be_passive = (self.object[verbs] > 0) | tree.is_listed("intransitive")[verbs]
            is_passive[verbs[tree.form[last_auxiliary[verbs]].among({"'s"}) & cannot_be_passive]] = False
        else:
            # Some treebanks have no labels for it.
            auxiliaries = tree.has(Role.AUXILIARY) & tree.is_listed("passive_auxiliaries")
            is_passive |= tree.has_child(auxiliaries) & tree.is_past_participle
        return np.asarray(is_passive)

    def _passives(self) -> np.ndarray:
        tree = self.tree
        # Taggers take "a price later reduced" and "was found and defeated" for the past tense.
        is_mistagged = tree.has_tag("past") & (tree.is_listed("transitive") | tree.has(Role.NOUN_CLAUSE))
        is_mistagged &= ~tree.has_child(tree.has(Role.CLAUSE, Role.COMPLEMENT))
        is_alone = ~tree.has_auxiliary & (self.object == 0)
        is_participle = is_alone & tree.is_past_participle
        is_bare = is_alone & (self.subject == 0) & (tree.is_past_participle | is_mistagged)

        is_passive = self._marked_passives() | (is_bare & tree.has(Role.NOUN_CLAUSE))
        has_own_voice = ~self.is_conjunct | tree.is_listed("copulas")[tree.head]
        is_passive |= is_bare & is_participle & has_own_voice & ~tree.is_listed("intransitive")
        # "Saw the men furnished with all things".
        is_passive |= is_participle & tree.has(Role.CLAUSE) & tree.is_listed("object_control")[tree.head]
        # "Was read and approved": a bare participle takes the voice of the verb before it.
        follows = self.is_conjunct & ((is_bare & ~is_passive) | ~tree.is_verbal)
        return np.asarray(is_passive[tree.climbed(follows)])

    def _relativizers(self) -> tuple[np.ndarray, np.ndarray]:
        """Which tokens are relative pronouns, and the noun that each stands for, if that is known."""
        tree = self.tree
        is_marked = tree.has_feature("PronType", "Rel")
        pronouns = np.flatnonzero(
            tree.is_pronoun & tree.is_before_head & (is_marked | tree.is_listed("relative_pronouns"))
        )
        clauses = tree.climbed(tree.has(Role.CONJUNCT, Role.COMPLEMENT, Role.CLAUSE))[tree.head[pronouns]]
        # In "the man who said that was wrong", "that" is no relative.
        opens_clause = (pronouns < clauses) | self.is_conjunct[tree.head[pronouns]]
        is_resolved = self.on_noun[clauses] & opens_clause & (pronouns > tree.head[clauses])
        # "No idea what that means".
        is_resolved &= ~tree.is_listed("wh_words")[pronouns - 1]
        antecedent = np.zeros_like(tree.token)
        antecedent[pronouns[is_resolved]] = tree.head[clauses[is_resolved]]
        is_relativizer = np.zeros(len(tree.token), bool)
        is_relativizer[pronouns] = is_resolved | (tree.has(Role.RELATIVE)[clauses] & opens_clause)
        is_relativizer[pronouns] |= (tree.is_listed("only_relative") | (is_marked & (tree.language != "en")))[pronouns]
        return is_relativizer, antecedent

    def _gaps(self) -> tuple[np.ndarray, np.ndarray]:
        """The noun that is a clause's unspoken subject ("the man walking"), or object ("the book I read")."""
        tree = self.tree
        is_open = self.on_noun & ~tree.is_infinitive
        clauses = np.flatnonzero(is_open)
        wh_words = tree.is_listed("wh_words") | self.is_relativizer
        is_open[clauses] = _count_after(wh_words, tree.head[clauses], clauses) == 0
        is_participle = tree.is_past_participle | tree.has_tag("present_participle")
        # In "a way of making it", the noun is not the subject.
        has_mark = tree.has_child((tree.upos.among({"ADP", "SCONJ"}) | tree.has(Role.MARKER)) & tree.is_before_head)
        is_reduced = is_participle & ~has_mark & ~tree.has_auxiliary
        # Other languages drop subjects, so a missing one is no gap.
        is_relative = tree.has(Role.RELATIVE) & (tree.language == "en")
        as_subject = is_open & (self.subject == 0) & (is_relative | is_reduced)
        gap_subject = np.where(as_subject, tree.head, 0)
        return gap_subject, self._object_gaps(np.flatnonzero(is_open & is_relative & (self.subject > 0)))

    def _object_gaps(self, relatives: np.ndarray) -> np.ndarray:
        """In "the book I want to read", the gap is in the last verb."""
        tree = self.tree
        complement = tree.child(tree.has(Role.COMPLEMENT) & tree.is_verb)
        verbs = followed(relatives, complement)
        is_full = tree.has_child(tree.has(Role.OBJECT, Role.COMPLEMENT, Role.CLAUSE, Role.PREDICATE) | tree.is_stranded)
        is_full |= self.is_passive | (tree.is_listed("intransitive") & ~tree.has_child(tree.has(Role.PARTICLE)))
        nouns = tree.head[relatives]
        fills = ~tree.is_listed("gapless_nouns", "times")[nouns] | tree.is_listed("spending")[verbs]
        gap_object = np.zeros_like(tree.token)
        gap_object[verbs] = np.where(fills & ~is_full[verbs], nouns, 0)
        # "The tools that they need to do it".
        is_earlier = is_full[verbs] & (verbs != relatives) & tree.is_listed("used_for")[relatives]
        gap_object[relatives[is_earlier]] = np.where(self.object[relatives] == 0, nouns, 0)[is_earlier]
        return gap_object

    def _control(self) -> tuple[np.ndarray, np.ndarray]:
        """Which complements have their head's subject as their own, and for the others its object, or 0."""
        tree = self.tree
        verbs = np.flatnonzero(tree.has(Role.COMPLEMENT) & tree.is_verbal)
        heads = tree.head[verbs]
        objects = np.where(self.object[heads], self.object[heads], tree.child(tree.has(Role.INDIRECT))[heads])
        has_object = (objects > 0) & (objects < verbs) & ~self.is_relativizer[objects]
        by_object = has_object & tree.is_listed("object_control")[heads]
        by_subject = np.where(has_object, tree.is_listed("subject_control")[heads], tree.is_verb[heads])
        by_subject &= self.is_passive[heads] | ~tree.is_listed("without_control")[heads]
        by_subject |= tree.is_listed("control_adjectives", "modals")[heads] & ~by_object

        takes_subject = np.zeros(len(tree.token), bool)
        takes_subject[verbs] = by_subject
        controller = np.zeros_like(tree.token)
        controller[verbs] = np.where(by_object, objects, 0)
        return takes_subject, controller

    def _inherited_subjects(self, gap_subject: np.ndarray) -> Arcs:
        """For verbs with no subject of their own: that of a coordinated or a controlling verb."""
        tree = self.tree
        takes_subject, controller = self._control()
        known = np.where(self.subject, self.subject, np.where(gap_subject, gap_subject, controller))
        # "Is able", "seems ready": an adjective has its verb's subject to hand on.
        is_predicate = tree.has(Role.PREDICATE) | (tree.has(Role.COMPLEMENT) & ~tree.is_verbal)
        is_predicate &= self.object[tree.head] == 0
        lacks_subject = (known == 0) & ~tree.has_child(tree.has(Role.OTHER_SUBJECT))
        giver = tree.climbed(lacks_subject & (takes_subject | self.is_conjunct | is_predicate))
        subjects = known[giver] * (tree.is_verb & (self.subject == 0))
        arcs = Arcs.to(subjects, SUBJECT, SHARED)
        arcs.link[tree.has(Role.COMPLEMENT)[arcs.verb]] = CONTROL
        arcs.link[gap_subject[giver[arcs.verb]] > 0] = RELATIVE
        return arcs

    def _shared_objects(self) -> Arcs:
        """In "read and approved the report", parsers give the object to only one of the two verbs."""
        tree = self.tree
        second = np.flatnonzero(self.is_conjunct & tree.is_verb & (self.subject == 0) & ~self.is_passive)
        first = tree.head[second]
        shared = np.zeros_like(tree.token)
        forward = (self.object[first] > second) & (self.object[second] == 0)
        shared[second[forward]] = self.object[first[forward]]

        # The tree of "laughed and opened the door" is the same, so the first verb must be one that needs an object.
        words_between = second - first - 1 - _count_after(tree.upos.among({"CCONJ", "PUNCT", ""}), first, second)
        backward = (words_between == 0) & tree.is_listed("transitive")[first]
        backward &= (self.object[first] == 0) & ~self.is_passive[first]
        giver = np.zeros_like(tree.token)
        giver[first[backward]] = second[backward]
        objects = self.object[followed(first[backward], giver)]
        shared[first[backward]] = np.where(objects > second[backward], objects, 0)
        return Arcs.to(shared, OBJECT, SHARED)

    def _raised_objects(self) -> Arcs:
        """In "let me know" and "allow them to vote", spaCy's scheme gives the noun to the second verb alone."""
        tree = self.tree
        is_finite = tree.has_tag("past") | tree.has_tag("present") | tree.is_listed("modals")
        is_finite |= tree.has_child(is_finite & tree.has(Role.AUXILIARY, Role.PASSIVE_AUXILIARY))
        is_finite &= ~tree.is_infinitive
        is_small_clause = tree.has(Role.CLAUSE) & ~is_finite & ~tree.has_child(tree.has(Role.MARKER))
        nouns = self.subject[tree.child(is_small_clause & ~tree.is_before_head)]
        takes_it = tree.is_listed("object_control") & (self.object == 0) & ~self.is_passive & (tree.language == "en")
        return Arcs.to(np.where(takes_it & (nouns > tree.token), nouns, 0), OBJECT, CONTROL)

    def unspoken_arcs(self) -> Arcs:
        gap_subject, gap_object = self._gaps()
        gap_objects = Arcs.to(gap_object, OBJECT, RELATIVE)
        subjects = self._inherited_subjects(gap_subject)
        return Arcs.stacked(subjects, self._shared_objects(), self._raised_objects(), gap_objects)
