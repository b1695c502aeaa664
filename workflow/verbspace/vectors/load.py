"""Vectors trained elsewhere: word2vec text and binary, GloVe and fastText `.vec`.

gensim's loader is not used, because it pads a short row in silence.
"""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np

from verbspace.data.space import WordVectors
from verbspace.data.words import Spelling, without_mark
from verbspace.io.errors import InputError
from verbspace.io.tables import read_table
from verbspace.io.textfiles import inner_suffix, open_bytes, read_lines
from verbspace.settings.stages import WordSettings
from verbspace.settings.vectors import Loaded

HEADER = re.compile(r"\s*(\d+)[ \t]+(\d+)\s*")
SEPARATOR = re.compile(r"[ \t]+")
NUMBER = re.compile(r"[-+]?\d*\.?\d+(e[-+]?\d+)?", re.IGNORECASE)
WORD_CLASS_TAGS = {"NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV", "PRON", "DET", "ADP", "NUM", "INTJ", "SYM", "X"}


class Row(NamedTuple):
    """`place` is where it stands, for a message."""

    place: str
    word: str
    vector: np.ndarray


def _text_rows(path: Path, encoding: str) -> Iterator[Row]:
    lines = ((number, text) for number, line in read_lines(path, encoding) if (text := line.strip(" \t\x1a")))
    if (first := next(lines, None)) is None:
        return
    _, first_line = first
    header = HEADER.fullmatch(first_line)
    width = int(header[2]) if header else len(SEPARATOR.split(first_line)) - 1
    found = 0
    for number, line in lines if header else chain([first], lines):
        fields = SEPARATOR.split(line) if "\t" in line or "  " in line else line.split(" ")
        place = f"{path}, line {number}"
        found += 1
        # GloVe has a few words with spaces in them.
        if not 0 < width < len(fields) or any(NUMBER.fullmatch(extra) for extra in fields[1:-width]):
            raise InputError(f"{place}: {fields[0]!r} has {len(fields) - 1} numbers, not {width or 'one or more'}")
        word = " ".join(fields[:-width])
        try:
            yield Row(place, word, np.array(fields[-width:], np.float32))
        except ValueError as error:
            raise InputError(f"{place}: the vector of {word!r} is not all numbers ({error})") from error
    if header and found != int(header[1]):
        raise InputError(f"{path}: the header promises {header[1]} words, but there are {found}")


def _binary_rows(path: Path, encoding: str) -> Iterator[Row]:
    with open_bytes(path) as file:
        if not (header := HEADER.fullmatch(file.readline(100).decode("latin-1"))):
            raise InputError(f"{path}: no word2vec header. For fastText, give the .vec file.")
        size = 4 * int(header[2])
        for number in range(1, int(header[1]) + 1):
            spelled = bytearray()
            while (byte := file.read(1)) not in (b" ", b""):
                spelled += byte
            place = f"{path}, word {number}"
            # word2vec cuts long words in the middle of a character.
            word = spelled.decode(encoding, "backslashreplace").lstrip("\n")
            if len(data := file.read(size)) < size:
                raise InputError(f"{place}: the file ends within the vector of {word!r}")
            yield Row(place, word, np.frombuffer(data, "<f4"))
        if file.read(16).strip():
            raise InputError(f"{path}: more follows the {header[1]} words that the header promises. Check `format`.")


def _untagged(word: str) -> str:
    """Some vector sets have `cat_NOUN`."""
    stem, _, tag = word.rpartition("_")
    return stem.replace("::", "_") if stem and tag in WORD_CLASS_TAGS else word


def read_vectors(
    path: Path, format: str, encoding: str, max_words: int, in_corpus: set[str], spelling: Spelling
) -> tuple[WordVectors, int]:
    """Keep the first `max_words` and any that the corpus has. Of "Bank" and "bank", take the lower-case one.

    Of a repeated word, or one with several tags, take the first. Also return the number of repeats.
    """
    is_binary = format == "binary" or (format == "auto" and inner_suffix(path) == ".bin")
    read_rows = _binary_rows if is_binary else _text_rows
    seen: set[str] = set()
    kept: dict[str, np.ndarray] = {}
    repeats = 0
    for place, tagged, vector in read_rows(path, encoding):
        if not np.isfinite(vector).all():
            raise InputError(f"{place}: the vector of {tagged!r} holds NaN or infinity")
        word = _untagged(tagged)
        if word in seen:
            repeats += 1
            continue
        seen.add(word)
        key = spelling.word(word)
        if key in kept:
            if key == word:
                kept[key] = vector
        elif len(seen) <= max_words or key in in_corpus:
            kept[key] = vector
    if not kept:
        raise InputError(f"{path}: no vectors")
    return WordVectors(list(kept), np.array(list(kept.values())), backs_off=True), repeats


def corpus_words(word_counts: Path) -> set[str]:
    return {without_mark(word) for word in read_table(word_counts, ["word"])["word"].to_pylist()}


def load_vectors(word_counts: Path, vectors: Loaded, words: WordSettings, out: Path) -> None:
    assert vectors.path is not None, "checked before any work"
    spelling = Spelling(words.split_classes, words.spelling)
    read, repeats = read_vectors(
        vectors.path, vectors.format, vectors.encoding, vectors.max_words, corpus_words(word_counts), spelling
    )
    if repeats:
        print(f"{vectors.path}: {repeats:,} repeats of a word dropped")
    read.write(out, repeats=repeats)
