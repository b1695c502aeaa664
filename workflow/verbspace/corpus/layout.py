"""From lines to units: the runs of text, at most a paragraph, that the parser sees at once."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise

from verbspace.textfiles import canonical

type Line = tuple[int, str]

# Stanza's time grows steeply with sentence length; this is about 350 words.
MAX_UNIT = 2000
MAX_TOKEN = 200
MAX_BLOCK_LINES = 1000
WRAP_WIDTHS = range(50, 133)

SKIPPED = {
    "overlong_tokens": "tokens of over 200 characters dropped",
    "cut_sentences": "runs of 2,000 characters with no full stop cut in two",
    "overlong_sentences": "sentences of over 2,000 words dropped",
}

STOP = r"""[.!?…。！？]["'”»)\]_]*"""
ENDS_SENTENCE = re.compile(rf"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt){STOP}$")
LAST_BREAK = re.compile(rf""".*(?:[^\sA-Z.]{{3}}{STOP}(?= [^a-z])|[。！？])""")
LAST_STOP = re.compile(rf".*{STOP}(?= )")
ONLY_SHORT_TOKENS = re.compile(rf"(?:[^ ]{{1,{MAX_TOKEN}}}+ )*+[^ ]{{0,{MAX_TOKEN}}}")
LEFT_OPEN = re.compile(r"(?:,|\b(?:the|an?|of|and|or|by|Mrs?\.|Dr\.))$")


def skipped_lines(skipped: Mapping[str, int]) -> list[str]:
    return [f"{count:,} {SKIPPED[kind]}" for kind, count in skipped.items() if count]


def _tidy(line: str, skipped: Counter[str]) -> str:
    if not line.isascii():
        line = canonical(line)
    line = " ".join(line.replace("\x1a", "").split()) if "  " in line or not line.isprintable() else line.strip()
    if len(line) <= MAX_TOKEN or ONLY_SHORT_TOKENS.fullmatch(line):
        return line
    # Scripts such as Chinese are written without spaces; base64 and rules of dashes are not words.
    chunks = line.split(" ")
    kept = [c for c in chunks if len(c) <= MAX_TOKEN or any(not x.isascii() and x.isalpha() for x in c)]
    skipped["overlong_tokens"] += len(chunks) - len(kept)
    return " ".join(kept)


def _ends_sentence(line: str) -> bool:
    return ENDS_SENTENCE.search(line, max(0, len(line) - 8)) is not None


def _joins(lines: list[str]) -> list[bool]:
    """For each line break in a block, whether the text runs on across it."""
    ended = [_ends_sentence(line) for line in lines]
    plainly = [
        not end and (following[0].islower() or LEFT_OPEN.search(line, max(0, len(line) - 6)) is not None)
        for (line, following), end in zip(pairwise(lines), ended, strict=False)
    ]
    # Text with no closing punctuation at all is a list of lines, whatever their case.
    if not any(ended) and not any(". " in line for line in lines) and lines[-1][-1] not in ":;,-—\"'":
        return [False] * len(plainly)
    width = max(map(len, lines))
    full = [len(line) + 1 + len(following.partition(" ")[0]) > 0.8 * width for line, following in pairwise(lines)]
    mostly_open = 2 * sum(ended[:-1]) < len(full)
    is_wrapped = width < WRAP_WIDTHS.stop and (
        (sum(plainly) * 4 >= len(plainly)) or (all(full) and mostly_open and width in WRAP_WIDTHS)
    )
    return [runs_on or (is_wrapped and is_full) for runs_on, is_full in zip(plainly, full, strict=True)]


def _blocks(lines: Iterable[Line], skipped: Counter[str]) -> Iterator[tuple[int, list[Line]]]:
    """Runs of lines between blank lines, numbered from 0. A long run comes in parts with one number."""
    block: list[Line] = []
    number = size = 0
    in_run = False
    for line_number, raw in lines:
        if line := _tidy(raw, skipped):
            block.append((line_number, line))
            size, in_run = size + len(line), True
            is_long = len(block) >= MAX_BLOCK_LINES and (_ends_sentence(line) or len(block) >= 2 * MAX_BLOCK_LINES)
            if not is_long and size < 1 << 20:
                continue
        if block:
            yield number, block
        block, size = [], 0
        if not line and in_run:
            number, in_run = number + 1, False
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
            end = space if (space := text.rfind(" ", start, limit)) > start else limit
        yield text[start:end]
        start = end + (text[end] == " ")
    yield text[start:]


def units(lines: Iterable[Line], layout: str, skipped: Counter[str]) -> Iterator[tuple[int, int, str]]:
    """Yield (block, first line, text). The text has single spaces and no other whitespace."""
    for number, block in _blocks(lines, skipped):
        texts = [text for _, text in block]
        joins = _joins(texts) if layout == "auto" and len(block) > 1 else [layout == "paragraphs"] * (len(block) - 1)
        start = 0
        for end, runs_on in enumerate([*joins, False], 1):
            if not runs_on:
                for piece in _cut(" ".join(texts[start:end]), skipped):
                    yield number, block[start][0], piece
                start = end
