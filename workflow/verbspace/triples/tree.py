"""A batch of trees in one scheme-free form: a role for each arc, with main verbs as heads."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.triples.hyphens import join_hyphenated
from verbspace.triples.raw_tree import RawTree, followed
from verbspace.triples.schemes import Role
from verbspace.triples.word_lists import is_in_lists, places

# Addresses, and citation marks that cling to a word. In a clause's cell, a bar stands between two words.
DEBRIS = r"://|^www\.|\w@\w|[\[\]|]"
QUOTATION_ENDS = {'"', "'", "”", "''"}


def _are_words(lemmas: pa.Array) -> pa.Array:
    are_plain = pc.utf8_is_alpha(lemmas)
    others = lemmas.filter(pc.invert(are_plain))
    are_words = pc.and_not(pc.match_substring_regex(others, r"\pL|^%$"), pc.match_substring_regex(others, DEBRIS))
    return pc.replace_with_mask(are_plain, pc.invert(are_plain), are_words)


class Tree(RawTree):
    def __init__(self, parses: pa.Table, language: str) -> None:
        super().__init__(parses, language)
        self.written = self.form
        # The first token of the word that ends at each token.
        self.word_start = join_hyphenated(self)
        self._list_places = places(self.lemma)
        self._listed: dict[tuple[str, ...], np.ndarray] = {}

        is_word = self.lemma.computed(_are_words)
        self.is_name = self.upos.among({"PROPN"}) & is_word
        self.is_noun = (self.upos.among({"NOUN"}) & is_word) | self.is_name
        if language == "en":
            # Taggers take the end of "Game Boy" and "Framework Agreement" for a common noun.
            ends = np.flatnonzero(self.is_noun & ~self.is_name & self.has_child(self.is_name & self.has(Role.COMPOUND)))
            self.is_name[ends] = self.form[ends].computed(pc.utf8_is_title)
        self.is_pronoun = self.upos.among({"PRON", "DET"}) & is_word
        self.is_nominal = self.is_noun | self.is_pronoun
        self.is_quantifier = self.is_listed("quantifiers") | self.upos.among({"NUM"})
        self.is_verbal = self.upos.among({"VERB", "AUX"})
        is_past_by_features = self.has_feature("VerbForm", "Part") & ~self.has_feature("Tense", "Pres", "Fut")
        self.is_past_participle = self.has_tag("past_participle") | is_past_by_features
        self._raise_main_verbs()
        self._head_names_by_their_last_word()
        self._settle_roles()
        if language == "en":
            self._settle_english_roles()
        self._attach_nouns_to_verbs()
        self.preposition = self.child(self.has(Role.CASE))

        # Taggers call a main "have" or "do" an auxiliary; an object shows that it is not one.
        self.is_verb = self.upos.among({"VERB"}) | (self.is_verbal & self.has_child(self.has(Role.OBJECT)))
        self.is_verb &= is_word & ~self.has(Role.AUXILIARY, Role.PASSIVE_AUXILIARY) & ~self.is_listed("copulas")
        self.is_verb &= ~(self.has(Role.PREPOSITION, Role.CASE) & self.is_listed("verbs_as_prepositions"))

    def is_listed(self, *lists: str) -> np.ndarray:
        """Whether each token's lemma is in one of these lists of word_lists.yaml."""
        if lists not in self._listed:
            self._listed[lists] = is_in_lists(*lists).take(self._list_places)
            self._listed[lists].setflags(write=False)
        return self._listed[lists]

    def _raise_main_verbs(self) -> None:
        """Where auxiliaries head the verb, give their place and their dependents to the main verb."""
        links = self.has(Role.CHAIN)
        if not links.any():
            return
        is_auxiliary = self.upos.among({"AUX"}) | self.is_listed("auxiliaries")
        has_subject = self.has_child(self.has(Role.SUBJECT))
        self.role[links] = np.where(has_subject[links], Role.CLAUSE, Role.COMPLEMENT)
        # In "the task is to win", the task does not win.
        is_predicate = self.has_child(self.has_tag("infinitive_mark")) & self.is_listed("copulas")[self.head]
        below = self.child(links & self.is_verbal & is_auxiliary[self.head] & ~has_subject & ~is_predicate)
        auxiliaries = np.flatnonzero(below)
        main = followed(self.token, below)
        above = np.zeros_like(self.token)
        above[below[auxiliaries]] = auxiliaries
        top = followed(self.token, above)
        self.head = main[self.head[top]]
        self.role = self.role[top]
        is_passive = self.is_listed("passive_auxiliaries") & self.is_past_participle[main] & (below == main)
        self.head[auxiliaries] = main[auxiliaries]
        self.role[auxiliaries] = np.where(is_passive[auxiliaries], Role.PASSIVE_AUXILIARY, Role.AUXILIARY)

    def _head_names_by_their_last_word(self) -> None:
        """UD heads "Barack Obama" by its first word, and every other scheme by its last."""
        last_word = self.child(self.has(Role.COMPOUND) & self.is_name & (self.token > self.head), last=True)
        firsts = np.flatnonzero((last_word > 0) & self.is_name & ~self.has(Role.COMPOUND))
        lasts = last_word[firsts]
        stands_for = self.token.copy()
        stands_for[firsts] = lasts
        self.head[lasts] = self.head[firsts]
        self.role[lasts] = self.role[firsts]
        self.head[firsts] = firsts
        self.role[firsts] = Role.COMPOUND
        self.head = np.where(self.has(Role.ABSORBED), self.head, stands_for[self.head])

    def _settle_roles(self) -> None:
        """Tell apart what a coarse scheme writes with one label."""
        role = self.role
        self.is_before_head = self.token < self.head
        self.is_infinitive = self.has_child(self.has_tag("infinitive_mark"))
        self.has_auxiliary = self.has_child(self.has(Role.AUXILIARY, Role.PASSIVE_AUXILIARY))
        verb_as_object = self.has(Role.OBJECT) & self.is_verbal
        role[verb_as_object] = np.where(self.is_infinitive[verb_as_object], Role.COMPLEMENT, Role.CLAUSE)

        modifiers = self.has(Role.MODIFIER)
        role[modifiers] = np.where(self.is_before_head[modifiers], Role.ATTRIBUTE, Role.RELATIVE)
        role[modifiers & self.upos.among({"ADP"})] = Role.PREPOSITION
        # Such a clause has no pronoun, as in Japanese, and nothing shows which role its noun has.
        role[self.has(Role.RELATIVE, Role.NOUN_CLAUSE) & self.is_before_head] = Role.OTHER

        objects = self.has(Role.OBJECT) & self.is_nominal
        is_dative = self.has_feature("Case", "Dat") & ~self.has_feature("Case", "Acc")
        role[objects & self.is_pronoun & is_dative] = Role.INDIRECT
        # Its parsers call "depende de X" an object. Other languages mark real objects in this way.
        if self.language == "es":
            prepositions = self.has(Role.CASE) & self.upos.among({"ADP"}) & ~self.is_listed("object_prepositions")
            role[objects & self.has_child(prepositions)] = Role.OBLIQUE
        self._keep_one_subject()

    def _keep_one_subject(self) -> None:
        """A parser may give a verb two, as in `"Sir," said he`. The nearer one is kept."""
        subjects = np.flatnonzero(self.has(Role.SUBJECT, Role.PASSIVE_SUBJECT))
        verbs = self.head[subjects]
        order = np.lexsort((np.abs(subjects - verbs), verbs))
        self.role[subjects[order][np.diff(verbs[order], prepend=-1) == 0]] = Role.OTHER

    def _settle_english_roles(self) -> None:
        """By the order of the words."""
        role = self.role
        objects = np.flatnonzero(self.has(Role.OBJECT) & self.is_nominal & ~self.is_before_head)
        verbs = self.head[objects]
        # Of two objects, the first is the recipient.
        role[objects[self.child(self.has(Role.OBJECT) & self.is_nominal, last=True)[verbs] > objects]] = Role.INDIRECT

        # In `"No," replied the witness`, the noun after the verb speaks.
        follows_quotation = np.roll(self.form.among(QUOTATION_ENDS), 1) & (self.sentence_start < self.token)
        is_inverted = follows_quotation & self.has_tag("past") & self.is_listed("speaking")
        is_inverted &= ~self.has(Role.CONJUNCT) & ~self.has_child(self.has(Role.SUBJECT))
        role[objects[is_inverted[verbs]]] = Role.SUBJECT

    def _attach_nouns_to_verbs(self) -> None:
        """Make the noun after a preposition depend on the verb, as UD has it."""
        role = self.role
        prepositions = self.has(Role.PREPOSITION, Role.AGENT, Role.INDIRECT) & self.upos.among({"ADP", "SCONJ", "PART"})
        has_object = self.has_child(self.token > self.head)
        self.is_stranded = prepositions & ~self.is_before_head & ~has_object
        self.is_stranded |= self.has(Role.OBLIQUE) & self.upos.among({"ADP"})
        nouns = self.child(self.has(Role.PREPOSITIONAL_OBJECT) & (self.is_nominal | self.is_quantifier))
        marks = np.flatnonzero(prepositions & (nouns > 0))
        role[nouns[marks]] = np.where(role[marks] == Role.AGENT, Role.AGENT, Role.OBLIQUE)
        self.head[nouns[marks]] = self.head[marks]
        role[prepositions] = Role.OTHER
        role[marks] = Role.CASE
        self.head[marks] = nouns[marks]
        self.is_before_head = self.token < self.head
