"""A batch of trees as the parser gave them, in arrays over tokens."""

from collections.abc import Collection
from functools import reduce

import numpy as np
import pyarrow as pa

from verbspace.data.columns import Words
from verbspace.io.arrow import string_array
from verbspace.triples.lemmas import tidied_lemmas
from verbspace.triples.schemes import TAGS, Role, role_of

# No sentence is deeper than 2 to this power.
MAX_DOUBLINGS = 12


def followed(tokens: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """Where each token ends, if it goes on to its entry in `steps` until that is 0."""
    ends = tokens.copy()
    moving = np.flatnonzero(steps[ends])
    for _ in range(1 << MAX_DOUBLINGS):
        if not len(moving):
            break
        ends[moving] = steps[ends[moving]]
        moving = moving[steps[ends[moving]] > 0]
    return ends


def _has_feature(features: str, name: str, values: Collection[str]) -> bool:
    pairs = (feature.partition("=") for feature in features.split("|"))
    return any(key == name and value in values for key, _, given in pairs for value in given.split(","))


class RawTree:
    """Token 0 is added as "nobody": the head of roots, and the child that is absent."""

    def __init__(self, parses: pa.Table, language: str) -> None:
        def words(name: str) -> Words:
            # A parse of format version 1 has no features.
            if name not in parses.column_names:
                return Words(np.zeros_like(self.token), [""])
            column = Words.of(parses[name])
            ids = np.concatenate([[len(column.vocabulary)], column.ids], dtype=np.int32)
            return Words(ids, pa.concat_arrays([column.vocabulary, string_array([""])]))

        self.language = language
        self.token = np.arange(len(parses) + 1)
        self.sentence = np.append(-1, parses["sentence"].to_numpy())
        firsts = np.flatnonzero(np.diff(self.sentence, prepend=-2, append=-2))
        self.sentence_start = np.repeat(firsts[:-1], np.diff(firsts))
        self.space = np.append(True, parses["space"].to_numpy())
        offsets = np.append(0, parses["head"].to_numpy())
        self.head = np.where(offsets, self.token + offsets, 0)
        self.role = words("label").numbers(role_of, np.int8)
        self.role[self.head == 0] = Role.OTHER
        self.form = words("form")
        self.upos = words("upos")
        self.tag = words("tag")
        self.features = words("features")
        self.lemma = tidied_lemmas(words("lemma"), self.form, self.upos, language)

    def has(self, *roles: Role) -> np.ndarray:
        return np.asarray(reduce(np.logical_or, (self.role == np.int8(role) for role in roles)))

    def has_tag(self, kind: str) -> np.ndarray:
        return self.tag.among(TAGS[kind])

    def has_feature(self, name: str, *values: str) -> np.ndarray:
        having = [features for features in self.features.distinct() if _has_feature(features, name, values)]
        return self.features.among(having)

    def child(self, wanted: np.ndarray, last: bool = False) -> np.ndarray:
        """For each token, its first (or last) child among the wanted tokens."""
        children = np.flatnonzero(wanted)
        if not last:
            children = children[::-1]  # Of several writes to one head, the last stays.
        found = np.zeros_like(self.token)
        found[self.head[children]] = children
        found[0] = 0
        return found

    def has_child(self, wanted: np.ndarray) -> np.ndarray:
        found = np.zeros(len(self.token), bool)
        found[self.head[np.flatnonzero(wanted)]] = True
        found[0] = False
        return found

    def climbed(self, climbs: np.ndarray) -> np.ndarray:
        """For each token, the first on its way up, itself included, that does not climb."""
        pointers = self.token.copy()
        climbers = np.flatnonzero(climbs)
        pointers[climbers] = self.head[climbers]
        for _ in range(MAX_DOUBLINGS):
            climbers = climbers[pointers[pointers[climbers]] != pointers[climbers]]
            pointers[climbers] = pointers[pointers[climbers]]
        return pointers
