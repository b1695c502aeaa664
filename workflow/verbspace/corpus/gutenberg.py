"""Leave out the header and the licence that Project Gutenberg puts around a book."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from verbspace.io.textfiles import Line

HEADER_OPENS = re.compile(r"\W*(?:the )?project gutenberg(?:'s|’s| e-?book| e-?text)", re.IGNORECASE)
BOOK_STARTS = re.compile(r"\W*\*{3} ?start of th\w+ project gutenberg|\W*end\W+the small print", re.IGNORECASE)
BOOK_ENDS = re.compile(r"\W*end of (?:th\w+ )?project gutenberg", re.IGNORECASE)
LICENCE_ENDS = "newsletter to hear about new eBooks"
MAX_BOILERPLATE_LINES = 600


def without_gutenberg_boilerplate(lines: Iterable[Line], skipped: Counter[str]) -> Iterator[Line]:
    """A header or a licence is held back until its last line shows what it is. Books may follow one another."""
    held: list[Line] = []
    is_licence = False
    for line in lines:
        number, text = line
        if not held and "utenberg" not in text and "UTENBERG" not in text:
            yield line
        elif BOOK_STARTS.match(text) or (is_licence and LICENCE_ENDS in text):
            skipped["gutenberg_lines"] += len(held) + 1
            held = []
            is_licence = False
            yield number, ""
        elif held or HEADER_OPENS.match(text) or BOOK_ENDS.match(text):
            held.append(line)
            is_licence = is_licence or bool(BOOK_ENDS.match(text))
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
