"""The reader for vertical files, as Sketch Engine and the Corpus Workbench use: a token a line, between tags.

Only the first column is read. The sentences are put together again and parsed, since such files seldom have trees.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, groupby

from verbspace.corpus.findings import Findings, Metadata
from verbspace.corpus.layout import Unit, units
from verbspace.corpus.raw import attributes
from verbspace.corpus.sources import Source
from verbspace.io.textfiles import Line, read_lines

STRUCTURE = re.compile(r"<(/?)([\w:.!?-]+)[^\t]*>")
# These open a document, and their attributes hold until they close.
DOCUMENT_TAGS = ("corpus", "file", "doc", "text", "article", "speech", "u")
ENDING_TAGS = ("s", "sentence", "p", "paragraph", "head", *DOCUMENT_TAGS)
GLUE = "g"
# With no sentence tags, a unit ends at the first full stop after this many tokens.
LONG_UNIT = 200
MAX_TOKENS = 10_000


def untokenised(text: str) -> str:
    """Without the spaces that a tokeniser puts around punctuation and before clitics."""
    text = re.sub(r"`` ?| ?''", '"', text)
    return re.sub(r" (?=[.,;:!?)%]|'s\b|n't|'(?:re|ve|ll|d|m)\b)|(?<=[($]) ", "", text)


class _Documents:
    """Numbers them as their first sentences come."""

    def __init__(self, findings: Findings) -> None:
        self.findings = findings
        self.open_tags: dict[str, Metadata] = {}
        self.number = -1
        self.has_changed = True

    def meet(self, name: str, tag: str, is_closing: bool) -> None:
        self.open_tags.pop(name, None)
        if not is_closing:
            self.open_tags[name] = attributes(tag)
        self.has_changed = True

    def current(self) -> int:
        if self.has_changed:
            self.number += 1
            self.has_changed = False
            metadata = {name: value for each in self.open_tags.values() for name, value in each.items()}
            self.findings.describe(self.number, metadata)
        return self.number


def _sentences(source: Source, findings: Findings) -> Iterator[tuple[int, Line]]:
    """Each with the number of its document."""
    documents = _Documents(findings)
    pieces: list[str] = []
    first_line = 0
    for number, raw in chain(read_lines(source.path, source.encoding), [(0, "")]):
        line = raw.strip()
        tag = STRUCTURE.fullmatch(line)
        name = tag[2].lower() if tag else None
        if line and not tag:
            first_line = first_line if pieces else number
            pieces.append(line.partition("\t")[0] + " ")
        elif name == GLUE and pieces:
            pieces[-1] = pieces[-1].rstrip()

        is_long = len(pieces) > LONG_UNIT and (pieces[-1] == ". " or len(pieces) > MAX_TOKENS)
        if pieces and (not line or name in ENDING_TAGS or is_long):
            yield documents.current(), (first_line, untokenised("".join(pieces)))
            pieces = []
        if tag and name in DOCUMENT_TAGS:
            documents.meet(name, line, is_closing=bool(tag[1]))


def read_vertical(source: Source, findings: Findings) -> Iterator[Unit]:
    a_unit_a_line = replace(source, layout="lines")
    for document, numbered in groupby(_sentences(source, findings), key=lambda numbered: numbered[0]):
        for _, line, text in units((line for _, line in numbered), a_unit_a_line, findings.skipped):
            yield document, line, text
