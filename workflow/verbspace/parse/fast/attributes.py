"""spaCy's attribute ruler and rule lemmatiser: a word class and a lemma for each tagged token."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from verbspace.data.kernels import kernel

NEIGHBOURS = (-1, 0, 1)


def _passes(test: Any, value: str) -> bool:
    match test:
        case None:
            return True
        case {"IN": allowed}:
            return value in allowed
        case {"NOT_IN": refused}:
            return value not in refused
        case {"REGEX": pattern}:
            return re.search(pattern, value) is not None
    return bool(test == value)


@kernel
def _apply(
    values: np.ndarray, bounds: np.ndarray, masks: np.ndarray, edges: np.ndarray, effects: np.ndarray
) -> np.ndarray:
    """A rule is a bit. It fires where the word, tag and label of a token and its neighbours all keep it."""
    found = np.zeros(values.shape, np.int32)
    for text in range(len(bounds) - 1):
        for token in range(bounds[text], bounds[text + 1]):
            for block in range(edges.shape[1]):
                firing = ~np.uint64(0)
                for side in range(3):
                    other = token + side - 1
                    if bounds[text] <= other < bounds[text + 1]:
                        for attribute in range(3):
                            firing &= masks[values[other, attribute], side, block]
                    else:
                        firing &= edges[side, block]
                while firing:
                    rule = 64 * block + np.int64(trailing_zeros(firing))
                    firing &= firing - np.uint64(1)
                    for attribute in range(3):
                        found[token, attribute] = effects[rule, attribute] or found[token, attribute]
    return found


class AttributeRuler:
    def __init__(self, notes: dict[str, Any], tags: Sequence[str], labels: Sequence[str]) -> None:
        rules = notes["rules"]
        self.classes: list[str] = notes["classes"]
        self.lemmas = sorted({rule["sets"].get("LEMMA", "") for rule in rules} | {""})
        settable = {"POS": self.classes, "MORPH": notes["morphs"], "LEMMA": self.lemmas}
        self.effects = np.array(
            [[known.index(rule["sets"].get(name, "")) for name, known in settable.items()] for rule in rules]
        )
        self.is_base_form = np.array(notes["is_base_form"])

        # For each side, the conditions that each rule puts on the token there.
        self.tests = [
            [dict(enumerate(rule["tokens"])).get(rule["index"] + side, {}) for rule in rules] for side in NEIGHBOURS
        ]
        self.edges = self._bits([[not test for test in side] for side in self.tests])
        self.masks = [self._mask("TAG", tag) for tag in tags] + [self._mask("DEP", label) for label in labels]
        self.first_label = len(tags)

        words = [test["LOWER"] for side in self.tests for test in side if "LOWER" in test]
        listed = [[test] if isinstance(test, str) else test.get("IN", test.get("NOT_IN", [])) for test in words]
        self.named_words = {word for group in listed for word in group}
        self.word_patterns = re.compile(
            "|".join(test["REGEX"] for test in words if isinstance(test, dict) and "REGEX" in test)
        )
        self.word_masks: dict[str, int] = {}

    @staticmethod
    def _bits(truths: list[list[bool]]) -> np.ndarray:
        padded = np.pad(truths, ((0, 0), (0, -len(truths[0]) % 64)))
        return np.packbits(padded, axis=1, bitorder="little").view("<u8")

    def _mask(self, attribute: str, value: str) -> np.ndarray:
        return self._bits([[attribute not in t or _passes(t[attribute], value) for t in side] for side in self.tests])

    def word_mask(self, form: str) -> int:
        """The number of a word's mask. All words that no rule names share one."""
        word = form.lower()
        if word not in self.named_words and not self.word_patterns.search(word):
            word = ""
        if word not in self.word_masks:
            self.word_masks[word] = len(self.masks)
            self.masks.append(self._mask("LOWER", word))
        return self.word_masks[word]

    def apply(
        self, word_masks: np.ndarray, tags: np.ndarray, labels: np.ndarray, bounds: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each token's word class, whether it is uninflected, and the lemma that a rule gave it (or 0)."""
        values = np.stack([word_masks, tags, labels + self.first_label], axis=1, dtype=np.int32)
        classes, morphs, lemmas = _apply(values, bounds, np.array(self.masks), self.edges, self.effects).T
        return classes, self.is_base_form[classes, morphs], lemmas


class Lemmatizer:
    def __init__(self, tables: dict[str, Any]) -> None:
        self.tables = {pos: (set(table["index"]), table["exc"], table["rules"]) for pos, table in tables.items()}

    def lemma(self, form: str, pos: str, is_base_form: bool) -> str:
        word = form.lower()
        if is_base_form or pos not in self.tables:
            return form if pos == "PROPN" and not is_base_form else word
        index, exceptions, rules = self.tables[pos]
        stems = [stem for old, new in rules if word.endswith(old) and (stem := word.removesuffix(old) + new)]
        likely = [stem for stem in stems if stem in index] + [stem for stem in stems if not stem.isalpha()]
        for irregular in exceptions.get(word, ()):
            if irregular not in likely:
                likely.insert(0, irregular)
        return str((likely or stems or [form])[0])
