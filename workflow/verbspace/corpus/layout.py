"""From lines to units: the runs of text, at most a paragraph, that the parser sees at once."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from verbspace.corpus.debris import without_debris
from verbspace.corpus.gutenberg import without_gutenberg_boilerplate
from verbspace.corpus.sources import Source
from verbspace.corpus.wrapping import unwrapped
from verbspace.io.textfiles import Line, canonical

# Its document, its first line's number, and its text.
type Unit = tuple[int, int, str]

# Stanza's time grows steeply with sentence length; this is about 350 words.
MAX_UNIT = 2000
MAX_TOKEN = 200
MAX_BLOCK_LINES = 1000
MAX_BLOCK_CHARACTERS = 1 << 20
WRAP_WIDTHS = range(50, 133)

STOP = r"""[.!?…。！？]["'”»)\]_]*"""
ENDS_SENTENCE = re.compile(rf"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt){STOP}$")
LAST_BREAK = re.compile(rf""".*(?:[^\sA-Z.]{{3}}{STOP}(?= [^a-z])|[。！？])""")
LAST_STOP = re.compile(rf".*{STOP}(?= )")
ONLY_SHORT_TOKENS = re.compile(rf"(?:[^ ]{{1,{MAX_TOKEN}}}+ )*+[^ ]{{0,{MAX_TOKEN}}}")
LEFT_OPEN = re.compile(r"(?:,|\b(?:the|an?|of|and|or|by|Mrs?\.|Dr\.))$")


def _is_word(chunk: str) -> bool:
    """Scripts such as Chinese are written without spaces; base64 and rules of dashes are not words."""
    return len(chunk) <= MAX_TOKEN or any(letter.isalpha() and not letter.isascii() for letter in chunk)


def _tidy(line: str, skipped: Counter[str]) -> str:
    line = without_debris(line)
    if not line.isascii():
        line = canonical(line)
    has_odd_spaces = "  " in line or not line.isprintable()
    line = " ".join(line.replace("\x1a", "").split()) if has_odd_spaces else line.strip()
    if len(line) <= MAX_TOKEN or ONLY_SHORT_TOKENS.fullmatch(line):
        return line
    chunks = line.split(" ")
    words = [chunk for chunk in chunks if _is_word(chunk)]
    skipped["overlong_tokens"] += len(chunks) - len(words)
    return " ".join(words)


def _ends_sentence(line: str) -> bool:
    return ENDS_SENTENCE.search(line, max(0, len(line) - 8)) is not None


def _is_left_open(line: str) -> bool:
    return LEFT_OPEN.search(line, max(0, len(line) - 6)) is not None


def _guess_joins(lines: list[str]) -> list[bool]:
    """For each line break in a block, whether the text runs on across it."""
    breaks = list(pairwise(lines))
    ended = [_ends_sentence(line) for line in lines]
    # Text with no closing punctuation at all is a list of lines, whatever their case.
    if not any(ended) and not any(". " in line for line in lines) and lines[-1][-1] not in ":;,-—\"'":
        return [False for _ in breaks]

    plainly_runs_on = [
        not has_ended and (following[0].islower() or _is_left_open(line))
        for (line, following), has_ended in zip(breaks, ended, strict=False)
    ]
    width = max(map(len, lines))
    is_full = [len(line) + 1 + len(following.partition(" ")[0]) > 0.8 * width for line, following in breaks]
    often_runs_on = 4 * sum(plainly_runs_on) >= len(breaks)
    is_mostly_open = 2 * sum(ended[:-1]) < len(breaks)
    fills_a_usual_width = all(is_full) and is_mostly_open and width in WRAP_WIDTHS
    is_wrapped = width < WRAP_WIDTHS.stop and (often_runs_on or fills_a_usual_width)
    return [runs_on or (is_wrapped and full) for runs_on, full in zip(plainly_runs_on, is_full, strict=True)]


def _joins(lines: list[str], layout: str) -> list[bool]:
    if layout == "auto" and len(lines) > 1:
        return _guess_joins(lines)
    return [layout == "paragraphs" for _ in lines[1:]]


def _blocks(lines: Iterable[Line], skipped: Counter[str]) -> Iterator[tuple[int, list[Line]]]:
    """Runs of lines between blank lines, numbered from 0. A long run comes in parts with one number."""
    block: list[Line] = []
    number = size = 0
    in_run = False
    for line_number, raw in lines:
        if line := _tidy(raw, skipped):
            block.append((line_number, line))
            size += len(line)
            in_run = True
            is_long = len(block) >= MAX_BLOCK_LINES and (_ends_sentence(line) or len(block) >= 2 * MAX_BLOCK_LINES)
            if not is_long and size < MAX_BLOCK_CHARACTERS:
                continue
        if block:
            yield number, block
        block = []
        size = 0
        if not line and in_run:
            number += 1
            in_run = False
    if block:
        yield number, block


def _cut(text: str, skipped: Counter[str]) -> Iterator[str]:
    start = 0
    while len(text) - start > MAX_UNIT:
        limit = start + MAX_UNIT
        if found := LAST_BREAK.match(text, start, limit) or LAST_STOP.match(text, start, limit):
            end = found.end()
        else:
            skipped["cut_sentences"] += 1
            last_space = text.rfind(" ", start, limit)
            end = last_space if last_space > start else limit
        yield text[start:end]
        start = end + 1 if text[end] == " " else end
    yield text[start:]


def units(lines: Iterable[Line], source: Source, skipped: Counter[str]) -> Iterator[Unit]:
    """Each block between blank lines is a document. A unit's text has single spaces and no other whitespace."""
    for number, block in _blocks(without_gutenberg_boilerplate(lines, skipped), skipped):
        texts = [text for _, text in block]
        start = 0
        for end, runs_on in enumerate([*_joins(texts, source.layout), False], 1):
            if not runs_on:
                for piece in _cut(unwrapped(texts[start:end], source.language), skipped):
                    yield number, block[start][0], piece
                start = end
