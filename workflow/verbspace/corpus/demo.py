"""The demo corpus: the English prose of nltk_data, as plain text."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from verbspace.corpus import nltk_data
from verbspace.corpus.layout import units
from verbspace.corpus.sources import Source
from verbspace.corpus.vertical import untokenised
from verbspace.io.files import write_text

NOT_PROSE = ("bible", "blake", "milton", "shakespeare", "whitman")


def _texts(folder: Path, pattern: str, left_out: tuple[str, ...] = ()) -> Iterator[str]:
    for path in sorted(folder.glob(pattern)):
        if not path.name.startswith(left_out):
            # A few of these files mix encodings; the odd accent is not worth a rule for each.
            yield path.read_text("utf-8", "replace").replace("\0", " ")


def _untagged(texts: Iterable[str], separator: str) -> Iterator[str]:
    return (untokenised(re.sub(rf"{separator}[^\s{separator}]+(?=\s|$)", "", text)) for text in texts)


def _collections(data: Path) -> dict[str, tuple[str, Iterable[str]]]:
    """Each collection's layout and documents."""
    # SemCor is a tagged part of Brown, and the tuning benchmark is made from it.
    in_semcor = tuple(f"c{path.stem.removeprefix('br-')}" for path in data.glob("semcor/*/tagfiles/*.xml"))
    reuters = (re.sub(r"\n {4,}", "\n\n", text.partition("\n")[2]) for text in _texts(data, "reuters/t*/*"))
    return {
        "abc": ("lines", _texts(data, "abc/*.txt")),
        "brown": ("paragraphs", _untagged(_texts(data, "brown/c[a-r][0-9][0-9]", in_semcor), "/")),
        "europarl": ("lines", map(untokenised, _texts(data, "europarl_raw/*.en"))),
        "framenet": ("lines", map(untokenised, _texts(data, "framenet.txt"))),
        "gutenberg": ("paragraphs", _texts(data, "gutenberg/*.txt", NOT_PROSE)),
        "inaugural": ("lines", _texts(data, "inaugural/*.txt")),
        "masc": ("lines", _untagged(_texts(data, "masc_tagged/*/*.txt"), "_")),
        "movie_reviews": ("paragraphs", map(untokenised, _texts(data, "movie_reviews/*/*.txt"))),
        "reuters": ("paragraphs", (text.replace("&lt;", "<") for text in reuters)),
        "state_union": ("lines", _texts(data, "state_union/*.txt")),
    }


def _a_unit_a_line(document: str, layout: str) -> str:
    lines = enumerate(document.splitlines())
    return "\n".join(text for _, _, text in units(lines, Source(Path(), layout=layout), Counter()))


def write_demo_corpus(out: Path) -> None:
    for name, (layout, documents) in _collections(nltk_data.fetch()).items():
        write_text(out / f"{name}.txt", "\n\n".join(_a_unit_a_line(document, layout) for document in documents))
