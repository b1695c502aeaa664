"""What copying text out of web pages, PDFs and e-books leaves in it, and would mislead the parser."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

# Its number and its text.
type Line = tuple[int, str]

ENTITY = re.compile(r"&(?:amp;)*(?:[a-zA-Z]\w{1,30}|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*+\s*/?>"""
BLOCK_TAG = re.compile(rf"</?(?:br|p|div|li|ul|ol|h[1-6]|t[rdh]|table|blockquote|hr|img){ATTRIBUTES}", re.IGNORECASE)
INLINE_TAG = re.compile(rf"</?(?:a|b|i|u|em|strong|span|font|small|su[bp]|cite|ref){ATTRIBUTES}", re.IGNORECASE)
URL = re.compile(r"""(?:(?:https?|ftp)://|\bwww\.)[^\s<>"]*[^\s<>".,;:!?)]""")
CITATION = re.compile(
    r" ?\[(?:(?:note |nb )?\d{1,3}(?:[,–-] ?\d{1,3})*|[a-z]|edit|(?:citation|clarification) needed|wh\w+\?)\](?![a-z])"
)
EMPHASIS = re.compile(r"(?<![\w*])(?:_|\*\*)(?=[^\W_])|(?<=[^\W_]|[.,!?])(?:_|\*\*)(?![\w*])")
# The tokeniser would leave "me!--keep" as one word.
DASH = re.compile(r"(?<!-)---?(?!-)")
EMOJI = re.compile("[\U0001f000-\U0001faff☀-♬♰-➿⭐][\ufe0f\u200d]*")
LIGATURE = re.compile("[ﬀ-ﬆ]")

GUTENBERG_OPENS = re.compile(r"\W*(?:the )?project gutenberg(?:'s|’s| e-?book| e-?text)", re.IGNORECASE)
GUTENBERG_STARTS = re.compile(r"\W*\*{3} ?start of th\w+ project gutenberg|\W*end\W+the small print", re.IGNORECASE)
GUTENBERG_ENDS = re.compile(r"\W*end of (?:th\w+ )?project gutenberg", re.IGNORECASE)
LICENCE_ENDS = "newsletter to hear about new eBooks"
MAX_BOILERPLATE_LINES = 600


def _unescaped(entity: re.Match[str]) -> str:
    return html.unescape(entity[0].replace("amp;", "", entity[0].count("amp;") - entity[0].endswith("amp;")))


def without_debris(line: str) -> str:
    """Each pattern waits on a quick test, since few lines have any."""
    if "&" in line:
        line = ENTITY.sub(_unescaped, line)
    if "<" in line:
        line = INLINE_TAG.sub("", BLOCK_TAG.sub(" ", line))
    if "://" in line or "www." in line:
        line = URL.sub("", line)
    if "[" in line:
        line = CITATION.sub("", line)
    if "--" in line:
        line = DASH.sub(" -- ", line)
    if "_" in line or "**" in line:
        line = EMPHASIS.sub("", line)
    if not line.isascii():
        line = LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), EMOJI.sub(" ", line))
        if line.rstrip().endswith("\xad"):
            line = line.rstrip()[:-1] + "-"
    return line


@cache
def _dictionary(language: str) -> frozenset[str]:
    """Empty for a language that has none."""
    from spellchecker import SpellChecker

    return frozenset(SpellChecker(language)) if language in SpellChecker.languages() else frozenset()


def _is_hyphenated_word(start: str, end: str, language: str) -> bool:
    """Whether a hyphen at a line's end belongs to the word, as in "vice-president", or only breaks it."""
    words = _dictionary(language)
    return "-" in start or (f"{start}{end}".lower() not in words and {start.lower(), end.lower()} <= words)


BROKEN_START = re.compile(r"(?<![\w-])[\w-]*[^\W\d_](?=-$)")
BROKEN_END = re.compile(r"[^\W\d_]+")
# As in "pre- and post-war".
SUSPENDING_WORDS = {"and", "or", "und", "oder", "en"}


def unwrapped(lines: list[str], language: str) -> str:
    """The lines of one paragraph, with each word that was broken between two of them whole again."""
    pieces = []
    for line, following in pairwise(lines):
        start = BROKEN_START.search(line, max(0, len(line) - 80)) if line.endswith("-") else None
        end = start and BROKEN_END.match(following)
        if not start or not end or (end[0] in SUSPENDING_WORDS and f"{start[0]}{end[0]}" not in _dictionary(language)):
            pieces.append(f"{line} ")
        elif (end[0][0].isupper() and not end[0].isupper()) or _is_hyphenated_word(start[0], end[0], language):
            pieces.append(line)
        else:
            pieces.append(line[:-1])
    return "".join(pieces) + lines[-1]


def without_gutenberg_boilerplate(lines: Iterable[Line], skipped: Counter[str]) -> Iterator[Line]:
    """A header or a licence is held back until its last line shows what it is. Books may follow one another."""
    held: list[Line] = []
    is_licence = False
    for line in lines:
        number, text = line
        if not held and "utenberg" not in text and "UTENBERG" not in text:
            yield line
        elif GUTENBERG_STARTS.match(text) or (is_licence and LICENCE_ENDS in text):
            skipped["gutenberg_lines"] += len(held) + 1
            held = []
            is_licence = False
            yield number, ""
        elif held or GUTENBERG_OPENS.match(text) or GUTENBERG_ENDS.match(text):
            held.append(line)
            is_licence = is_licence or bool(GUTENBERG_ENDS.match(text))
            if len(held) > MAX_BOILERPLATE_LINES:
                yield from held
                held = []
                is_licence = False
        else:
            yield line
    if is_licence:
        skipped["gutenberg_lines"] += len(held)
    else:
        yield from held
