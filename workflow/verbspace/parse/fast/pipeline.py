"""The fast parser: the stages in order, and the bounded caches between them."""

from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa

from verbspace.data.kernels import TILE_ROWS, aligned_zeros
from verbspace.data.parses import Tokens, coded
from verbspace.parse.fast.attributes import AttributeRuler, Lemmatizer
from verbspace.parse.fast.decoder import decode, decoder_weights
from verbspace.parse.fast.encoder import PIECES, WIDTH, embed_types, encode, encoder_weights
from verbspace.parse.fast.features import Features
from verbspace.parse.fast.tokenizer import Splitter, Tokenizer

BLOCK_TOKENS = 1500
MAX_TYPES = 60_000  # 3.8 kB each
MAX_CHUNKS = 500_000


class FastParser:
    def __init__(self, weights: dict[str, np.ndarray], notes: dict[str, Any]) -> None:
        self.splitter = Splitter(notes["tokenizer"])
        self.features = Features(weights, notes)
        self.encoder = encoder_weights(weights)
        self.decoder, self.labels = decoder_weights(weights, notes["moves"])
        self.tags = notes["tags"]
        self.ruler = AttributeRuler(notes["attributes"], self.tags, self.labels)
        self.lemmatizer = Lemmatizer(notes["attributes"]["lemmas"])
        self.embedded = aligned_zeros(MAX_TYPES + TILE_ROWS, WIDTH)
        self.windows = aligned_zeros(MAX_TYPES + TILE_ROWS, 3 * PIECES)
        self._forget_words()

    def _forget_words(self) -> None:
        self.tokenizer = Tokenizer(self.splitter)
        self.keys = np.zeros((0, 4), np.uint64)
        self.word_masks = np.zeros(0, np.int32)
        self.lemmas: dict[int, str] = {}
        self._forget_types()

    def _forget_types(self) -> None:
        # A word type is a lexeme with or without a space after it. Row 0 is the padding.
        self.type_rows = np.zeros(2 * len(self.keys), np.int32)
        self.types_held = 1

    def _describe_new_lexemes(self) -> None:
        if new := self.tokenizer.lexemes[len(self.keys) :]:
            self.keys = np.concatenate([self.keys, self.features.keys(new)])
            self.word_masks = np.append(self.word_masks, [self.ruler.word_mask(form) for form, _ in new])
            self.type_rows = np.pad(self.type_rows, (0, 2 * len(new)))

    def _embed(self, types: np.ndarray) -> np.ndarray:
        """The cache row of each token's type."""
        new = np.unique(types[self.type_rows[types] == 0])
        if self.types_held + len(new) > MAX_TYPES:
            self._forget_types()
            new = np.unique(types)
        rows = self.features.rows(self.keys[new // 2], new % 2)
        embed_types(rows, self.encoder, self.embedded[self.types_held :], self.windows[self.types_held :])
        self.type_rows[new] = self.types_held + np.arange(len(new))
        self.types_held += len(new)
        return self.type_rows[types]

    def _run_network(self, types: np.ndarray, bounds: np.ndarray) -> tuple[np.ndarray, ...]:
        tags, heads, labels = np.empty((3, len(types)), np.int32)
        starts_sentence = np.empty(len(types), bool)
        rows = np.empty(len(types), np.int32)
        for group in _runs(bounds, MAX_TYPES // 4):
            rows[group[0] : group[-1]] = self._embed(types[group[0] : group[-1]])
            for block in _runs(group, BLOCK_TOKENS):
                vectors, slots = encode(rows, block, self.embedded, self.windows, self.encoder)
                decode(vectors, slots, block, self.decoder, tags, heads, labels, starts_sentence)
        return tags, heads, labels, starts_sentence

    def _lemma(self, key: int) -> str:
        number, is_base_form, pos = key >> 6, bool(key & 1), self.ruler.classes[key >> 1 & 31]
        if number < 0:
            return str(self.ruler.lemmas[-number])
        lemma = self.lemmatizer.lemma(self.tokenizer.lexemes[number][0], pos, is_base_form)
        return self.lemmas.setdefault(key, lemma)

    def parse(self, texts: pa.Array) -> Tokens:
        if len(self.tokenizer.chunk_ids) > MAX_CHUNKS:
            self._forget_words()
        lexemes, space, bounds = self.tokenizer.tokenize(texts)
        self._describe_new_lexemes()
        tags, heads, labels, starts_sentence = self._run_network(2 * lexemes + space, bounds)
        classes, is_base_form, ruled = self.ruler.apply(self.word_masks[lexemes], tags, labels, bounds)

        forms = pa.array(lexemes).dictionary_encode()
        lemmas = pa.array(np.where(ruled, -ruled, lexemes) << 6 | classes << 1 | is_base_form).dictionary_encode()
        known_lexemes, known_lemmas = self.tokenizer.lexemes, self.lemmas
        return Tokens(
            unit=np.repeat(np.arange(len(texts)), np.diff(bounds)),
            starts_sentence=starts_sentence,
            form=_recoded(forms, [known_lexemes[number][0] for number in forms.dictionary.to_numpy().tolist()]),
            space=space,
            lemma=_recoded(
                lemmas, [known_lemmas.get(key) or self._lemma(key) for key in lemmas.dictionary.to_numpy().tolist()]
            ),
            upos=coded(classes, self.ruler.classes),
            tag=coded(tags, self.tags),
            head=heads,
            label=coded(labels, self.labels),
        )


def _runs(bounds: np.ndarray, tokens: int) -> list[np.ndarray]:
    """The bounds of runs of whole texts, each of about so many tokens."""
    cuts = np.unique([*np.searchsorted(bounds, range(bounds[0], bounds[-1], tokens)), len(bounds) - 1])
    return [bounds[start : end + 1] for start, end in pairwise(cuts)]


def _recoded(keys: pa.Array, words: list[str]) -> pa.Array:
    """Swap the keys for their words. Parquet wants each word once, and two keys can share one."""
    return pa.array(words, pa.string()).dictionary_encode().take(keys.indices)
