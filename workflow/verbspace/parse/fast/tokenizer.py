"""spaCy's tokenisation, worked out once for each distinct whitespace-separated chunk."""

import re
from array import array
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

# A token's text, and the normal form that a special case gives it ("" for none).
type Lexeme = tuple[str, str]


class Splitter:
    """Peel off prefixes and suffixes, cut at infixes, and honour special cases such as "don't"."""

    def __init__(self, rules: dict[str, Any]) -> None:
        patterns = {name: re.compile(pattern) for name, pattern in rules["patterns"].items()}
        self.prefix, self.suffix = patterns["prefix_search"], patterns["suffix_search"]
        self.infix, self.url = patterns["infix_finditer"], patterns["url_match"]
        self.specials = {text: [tuple(piece) for piece in pieces] for text, pieces in rules["specials"].items()}
        self.split_specials: dict[str, list[list[str]]] = {}
        for forms in rules["split_specials"]:
            self.split_specials.setdefault(forms[0], []).append(forms)

    def split(self, chunk: str) -> list[Lexeme]:
        if chunk in self.specials:
            return self.specials[chunk]
        if chunk.isalpha():
            return [(chunk, "")]
        before, core, after = self._peel(chunk)
        return self._rejoin_specials(before + self._split_core(core) + after[::-1])

    def _peel(self, text: str) -> tuple[list[Lexeme], str, list[Lexeme]]:
        before: list[Lexeme] = []
        after: list[Lexeme] = []
        while text and not text.isalpha() and text not in self.specials:
            # After letters alone, no affix is longer than the last character.
            is_word = len(text) > 3 and text[:-1].isalpha()
            prefix = None if is_word else self.prefix.match(text)
            start = prefix.end() if prefix else 0
            if start and text[start:] in self.specials:
                return [*before, (text[:start], "")], text[start:], after
            suffix = self.suffix.search(text[start:], len(text) - 1 if is_word else 0)
            end = start + suffix.start() if suffix else len(text)
            if suffix and text[:end] in self.specials:
                return before, text[:end], [*after, (text[end:], "")]
            if not prefix and not suffix:
                break
            if prefix:
                before.append((text[:start], ""))
            if suffix:
                after.append((text[end:], ""))
            text = text[start:end]
        return before, text, after

    def _split_core(self, core: str) -> list[Lexeme]:
        if core in self.specials:
            return self.specials[core]
        if core.isalnum() or ("." in core and self.url.match(core)):
            return [(core, "")]
        forms, start = [], 0
        for infix in self.infix.finditer(core):
            if infix.start():
                forms += [core[start : infix.start()], infix.group()]
                start = infix.end()
        return [(form, "") for form in (*forms, core[start:]) if form]

    def _rejoin_specials(self, lexemes: list[Lexeme]) -> list[Lexeme]:
        """Put together special cases that the affix rules took apart. Longer, then earlier, ones win."""
        forms = [form for form, _ in lexemes]
        matches = [
            (-len(special), start)
            for start, form in enumerate(forms)
            for special in self.split_specials.get(form, ())
            if forms[start : start + len(special)] == special
        ]
        taken: set[int] = set()
        spans = []
        for negative_length, start in sorted(matches):
            end = start - negative_length
            if start not in taken and end - 1 not in taken:
                spans.append((start, end))
            taken.update(range(start, end))
        for start, end in sorted(spans, reverse=True):
            lexemes[start:end] = self.specials["".join(forms[start:end])]
        return lexemes


class Tokenizer:
    """Numbers lexemes in order of first sight, and turns batches of text into those numbers."""

    def __init__(self, splitter: Splitter) -> None:
        self.splitter = splitter
        self.lexemes: list[Lexeme] = []
        self.lexeme_ids: dict[Lexeme, int] = {}
        self.chunk_ids: dict[str, int] = {}
        self.pieces, self.piece_starts = array("i"), array("i", [0])

    def _add(self, chunk: str) -> int:
        for lexeme in self.splitter.split(chunk):
            number = self.lexeme_ids.setdefault(lexeme, len(self.lexemes))
            if number == len(self.lexemes):
                self.lexemes.append(lexeme)
            self.pieces.append(number)
        self.piece_starts.append(len(self.pieces))
        return self.chunk_ids.setdefault(chunk, len(self.chunk_ids))

    def tokenize(self, texts: pa.Array) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Return each token's lexeme, whether a space follows it, and the bounds of each text.

        The texts must hold single spaces between chunks and no other whitespace.
        """
        split = pc.split_pattern(texts, " ")
        encoded = split.flatten().dictionary_encode()
        known = self.chunk_ids
        distinct = [known[chunk] if chunk in known else self._add(chunk) for chunk in encoded.dictionary.to_pylist()]
        chunks = np.array(distinct, np.int32)[encoded.indices.to_numpy()]

        starts = np.array(self.piece_starts)
        sizes = starts[chunks + 1] - starts[chunks]
        ends = np.cumsum(sizes)
        lexemes = np.array(self.pieces)[np.repeat(starts[chunks + 1] - ends, sizes) + np.arange(ends[-1])]
        bounds = np.concatenate([[0], ends])[split.offsets.to_numpy()]
        space = np.zeros(len(lexemes), bool)
        space[ends - 1] = True
        space[bounds[1:] - 1] = False
        return lexemes, space, bounds
