"""Join a paragraph's lines, and the words that were broken between them."""

import re
from functools import cache
from itertools import pairwise

BROKEN_START = re.compile(r"(?<![\w-])[\w-]*[^\W\d_](?=-$)")
BROKEN_END = re.compile(r"[^\W\d_]+")
LONGEST_WORD = 80
# As in "pre- and post-war".
SUSPENDING_WORDS = {"and", "or", "und", "oder", "en"}


@cache
def _dictionary(language: str) -> frozenset[str]:
    """Empty for a language that has none."""
    from spellchecker import SpellChecker

    return frozenset(SpellChecker(language)) if language in SpellChecker.languages() else frozenset()


def _is_hyphenated_word(start: str, end: str, language: str) -> bool:
    """Whether a hyphen at a line's end belongs to the word, as in "vice-president", or only breaks it."""
    words = _dictionary(language)
    return "-" in start or (f"{start}{end}".lower() not in words and {start.lower(), end.lower()} <= words)


def _ready_to_join(line: str, following: str, language: str) -> str:
    """The line with a space after it, or else with or without its last hyphen."""
    start = line.endswith("-") and BROKEN_START.search(line, max(0, len(line) - LONGEST_WORD))
    end = start and BROKEN_END.match(following)
    if not start or not end:
        return f"{line} "
    if end[0] in SUSPENDING_WORDS and f"{start[0]}{end[0]}" not in _dictionary(language):
        return f"{line} "
    starts_a_name = end[0][0].isupper() and not end[0].isupper()
    return line if starts_a_name or _is_hyphenated_word(start[0], end[0], language) else line[:-1]


def unwrapped(lines: list[str], language: str) -> str:
    return "".join(_ready_to_join(line, following, language) for line, following in pairwise(lines)) + lines[-1]
