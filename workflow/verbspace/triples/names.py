"""Whole names: "North Korea" and "the Bank of England", where the tree has only "Korea" and "Bank"."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.data.columns import Words, ranges
from verbspace.data.words import normalised
from verbspace.triples.schemes import Role
from verbspace.triples.tree import Tree


def _name_parts(words: Words) -> pa.Array:
    parts = words.compact().lowered(normalised)
    # As in "Mr." and "Inc.", but not "U.S."
    undotted = pc.replace_substring_regex(parts.vocabulary, r"^([^.]+)\.$", r"\1")
    return Words(parts.ids, pc.replace_substring(undotted, "|", "/")).strings()


def _are_capitalised(forms: pa.Array) -> pa.Array:
    return pc.utf8_is_upper(pc.utf8_slice_codeunits(forms, 0, 1))


class Names:
    """`first` and `last` are the tokens that each token's name runs between. Any other word has just its own."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        owner = tree.climbed(self._parts())
        runs = np.flatnonzero(np.diff(owner, prepend=-1, append=-1))
        names = np.flatnonzero(tree.is_name & (owner == tree.token))
        run = np.searchsorted(runs, names, "right")
        self.first = tree.word_start.copy()
        self.last = tree.token.copy()
        self.first[names] = runs[run - 1]
        self.last[names] = runs[run] - 1
        self._take_in_of_phrases(names)

    def _parts(self) -> np.ndarray:
        tree = self.tree
        is_part = tree.has(Role.ABSORBED)
        modifies = tree.has(Role.COMPOUND, Role.ATTRIBUTE)
        modifies |= tree.has(Role.OBLIQUE) & tree.is_before_head & (tree.preposition == 0)
        tokens = np.flatnonzero(modifies & tree.is_name[tree.head])
        starts_sentence = tree.word_start[tokens] == tree.sentence_start[tokens]
        is_capitalised = tree.form[tokens].compact().computed(_are_capitalised) & ~starts_sentence
        is_number_after = tree.upos[tokens].among({"NUM"}) & (tokens == tree.head[tokens] + 1)
        is_part[tokens] = tree.is_name[tokens] | is_number_after | (is_capitalised & ~tree.is_pronoun[tokens])
        return is_part

    def _take_in_of_phrases(self, names: np.ndarray) -> None:
        tree = self.tree
        inner = names[tree.has(Role.OBLIQUE)[names] & tree.is_name[tree.head[names]]]
        outer = tree.head[inner]
        after_outer = np.minimum(self.last[outer] + 1, inner)
        between = self.first[inner] - after_outer
        has_article = (between == 2) & tree.upos[self.first[inner] - 1].among({"DET"})
        is_linked = tree.is_listed("name_links")[after_outer] & ((between == 1) | has_article)
        # From the right, so that "Secretary of State of Texas" comes whole.
        for one, other in zip(outer[is_linked][::-1].tolist(), inner[is_linked][::-1].tolist(), strict=True):
            self.last[one] = self.last[other]

    def whole(self, tokens: np.ndarray, words: Words) -> pa.Array:
        """Each token's own word or, if it heads a longer name, that name with underscores."""
        tree = self.tree
        own_words = words[tokens].strings()
        is_long = (self.first[tokens] < tree.word_start[tokens]) | (self.last[tokens] > tokens)
        heads = tokens[is_long]
        parts = ranges(self.first[heads], self.last[heads] + 1)
        is_word = ~tree.has(Role.ABSORBED)[parts]
        ends = np.append(0, np.cumsum(is_word))[np.cumsum(self.last[heads] + 1 - self.first[heads])]
        # English names do not inflect, and lemmas would give "unite state".
        spelled = _name_parts((tree.form if tree.language == "en" else tree.lemma)[parts[is_word]])
        names = pc.binary_join(pa.ListArray.from_arrays(np.append(0, ends), spelled), "_")
        return pc.replace_with_mask(own_words, is_long, names)
