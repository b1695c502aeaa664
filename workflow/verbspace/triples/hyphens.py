"""Make one word of "re", "-" and "elected", which tokenisers split and parsers then scatter over the tree."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.data.columns import Words, ranges
from verbspace.triples.raw_tree import RawTree
from verbspace.triples.schemes import Role
from verbspace.triples.word_lists import LISTS

HYPHENS = {"-", "‐", "‑"}
CONTENT = {"NOUN", "PROPN", "VERB"}
MAX_PARTS = 5
MAX_DEPTH = 2000


def _depths(tree: RawTree, tokens: np.ndarray) -> np.ndarray:
    depths = np.zeros(len(tokens), int)
    for _ in range(MAX_DEPTH):
        tokens = tree.head[tokens]
        if not tokens.any():
            break
        depths += tokens > 0
    return depths


class _Runs:
    """The runs of words that have only a hyphen between them. `tokens` are all of theirs, and `run` says whose."""

    def __init__(self, tree: RawTree) -> None:
        self.tree = tree
        hyphens = np.flatnonzero(tree.form.among(HYPHENS)[:-1] & ~tree.space[:-1])
        hyphens = hyphens[~tree.space[hyphens - 1] & (tree.sentence[hyphens - 1] == tree.sentence[hyphens + 1])]
        self.firsts = hyphens[np.diff(hyphens, prepend=-1) != 2] - 1
        self.lasts = hyphens[np.diff(hyphens, append=-1) != 2] + 1
        self.tokens = ranges(self.firsts, self.lasts + 1)
        self.run = np.repeat(np.arange(len(self.firsts)), self.lasts + 1 - self.firsts)
        self.is_part = (self.tokens - self.firsts[self.run]) % 2 == 0
        heads = tree.head[self.tokens]
        self.is_attached = (heads < self.firsts[self.run]) | (heads > self.lasts[self.run])
        self.has_prefix = tree.form[self.firsts].compact().lowered().among(LISTS["prefixes"])

    def _count(self, is_counted: np.ndarray) -> np.ndarray:
        return np.bincount(self.run[is_counted], minlength=len(self.firsts))

    def tops(self) -> np.ndarray:
        """The token whose arc the word takes. A lower one may hang from another part, which would make a cycle."""
        order = np.lexsort((~self.is_part, _depths(self.tree, self.tokens), self.run))
        return np.asarray(self.tokens[order][np.diff(self.run[order], prepend=-1) > 0])

    def are_words(self, tops: np.ndarray) -> np.ndarray:
        """Not where the hyphen is really a dash, as the tree shows."""
        tree = self.tree
        is_odd = self.is_part & ~tree.form[self.tokens].compact().computed(pc.utf8_is_alnum)
        is_one_phrase = (self._count(self.is_part & self.is_attached) == 1) & ((tops - self.firsts) % 2 == 0)
        is_one_phrase &= self._count(tree.upos[self.tokens].among({"PRON"})) == 0
        is_plain = (self._count(is_odd) == 0) & (self._count(self.is_part) <= MAX_PARTS)
        return np.asarray(is_plain & (self.has_prefix | is_one_phrase))

    def mains(self, tops: np.ndarray) -> np.ndarray:
        """The part that gives the word its class, and takes its ending."""
        is_hyphen = (tops - self.firsts) % 2 == 1
        return np.where(self.has_prefix & (self.tree.upos[self.lasts].among(CONTENT) | is_hyphen), self.lasts, tops)


def _spell(tree: RawTree, firsts: np.ndarray, lasts: np.ndarray, mains: np.ndarray) -> None:
    """The lemma has the main part's lemma, and the others as they are written."""
    tokens = ranges(firsts, lasts + 1)
    sizes = lasts + 1 - firsts
    parts = tokens[(tokens - np.repeat(firsts, sizes)) % 2 == 0]
    bounds = np.append(0, np.cumsum(sizes // 2 + 1))

    def joined(words: pa.Array) -> Words:
        return Words.of(pc.binary_join(pa.ListArray.from_arrays(bounds, words), "-"))

    forms = tree.form[parts].strings()
    lemmas = pc.if_else(parts == np.repeat(mains, np.diff(bounds)), tree.lemma[parts].strings(), forms)
    tree.form = tree.form.replaced(lasts, joined(forms))
    tree.lemma = tree.lemma.replaced(lasts, joined(lemmas).lowered())


def join_hyphenated(tree: RawTree) -> np.ndarray:
    """Change the tree, so that each such word's last token stands for it. Return where each token's word starts."""
    runs = _Runs(tree)
    tops = runs.tops()
    is_word = runs.are_words(tops)
    firsts, lasts, tops, mains = (each[is_word] for each in (runs.firsts, runs.lasts, tops, runs.mains(tops)))
    _spell(tree, firsts, lasts, mains)

    absorbed = ranges(firsts, lasts)
    stands_for = tree.token.copy()
    stands_for[absorbed] = np.repeat(lasts, lasts - firsts)
    tree.head[lasts] = tree.head[tops]
    tree.head[absorbed] = absorbed
    tree.head = stands_for[tree.head]
    tree.role[lasts] = tree.role[tops]
    tree.role[absorbed] = Role.ABSORBED
    for column in (tree.upos, tree.tag, tree.features):
        column.ids[lasts] = column.ids[mains]
    # "So-called" and "well-known" are no verbs.
    describes = tree.has(Role.ATTRIBUTE, Role.COMPOUND, Role.PREDICATE)
    adjectives = lasts[describes[lasts] & tree.upos[lasts].among({"VERB"})]
    tree.upos = tree.upos.replaced(adjectives, Words(np.zeros_like(adjectives), ["ADJ"]))
    tree.lemma = tree.lemma.replaced(adjectives, tree.form[adjectives].compact().lowered())
    # As token 0, they are of no class.
    for column in (tree.upos, tree.tag, tree.features, tree.lemma):
        column.ids[absorbed] = column.ids[0]

    starts = tree.token.copy()
    starts[lasts] = firsts
    return starts
