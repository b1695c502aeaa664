"""Readers for plain text and WikiExtractor's files. Each yields (document, line, text) for every unit of a source."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from verbspace.corpus.findings import Findings, Metadata
from verbspace.corpus.layout import Unit, units
from verbspace.corpus.sources import Source
from verbspace.io.textfiles import Line, read_lines

TAG = re.compile(r"</?[a-zA-Z][\w:]*(?:\s[^<>]{0,2000})?/?>")
ATTRIBUTE = re.compile(r"""\s([^\s=<>"']+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")


def attributes(tag: str) -> Metadata:
    return {name: html.unescape(double or single).strip() for name, double, single in ATTRIBUTE.findall(tag)}


def without_tags(text: str) -> str:
    """WikiExtractor leaves escaped links and stray tags of any name in its text."""
    text = html.unescape(text)
    return TAG.sub("", text.replace("<br", " <br")) if "<" in text else text


def read_plain_text(source: Source, findings: Findings) -> Iterator[Unit]:
    """A document is what lies between blank lines."""
    return units(read_lines(source.path, source.encoding, cut_lines=True), source, findings.skipped)


def _wikiextractor_lines(source: Source, findings: Findings) -> Iterator[tuple[int, Line]]:
    """Each line, with the number of its document."""
    document = -1
    for number, line in read_lines(source.path, source.encoding, cut_lines=True):
        if line.lstrip().startswith("<doc "):
            document += 1
            findings.describe(document, attributes(line))
        elif line.strip() or document >= 0:
            document = max(document, 0)
            yield document, (number, without_tags(line))


def read_wikiextractor(source: Source, findings: Findings) -> Iterator[Unit]:
    for document, numbered in groupby(_wikiextractor_lines(source, findings), key=lambda numbered: numbered[0]):
        for _, line, text in units((line for _, line in numbered), source, findings.skipped):
            yield document, line, text
