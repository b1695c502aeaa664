"""Readers for text that is not yet parsed."""

import html
import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

import pyarrow as pa
import pyarrow.parquet as pq

from verbspace.corpus.layout import Line, units
from verbspace.corpus.sources import Source
from verbspace.errors import InputError
from verbspace.textfiles import open_bytes, read_lines

TAG = re.compile(r"</?[a-zA-Z][\w:]*(?:\s[^<>]{0,2000})?/?>")
URL = re.compile(r"""(?:https?|ftp)://[^\s<>"]*[^\s<>".,;:)]""")
LINE_BREAK = re.compile(r"\r\n?|\n")
UNENCODABLE = re.compile("[\0\ud800-\udfff]")


def _without_markup(text: str) -> str:
    """WikiExtractor leaves escaped links and stray tags in its text."""
    text = html.unescape(text)
    text = TAG.sub("", text.replace("<br", " <br")) if "<" in text else text
    return URL.sub("", text) if "://" in text else text


def _record(number: int, text: str | None) -> Iterator[Line]:
    return ((number, line) for line in LINE_BREAK.split(UNENCODABLE.sub(" ", text or "")))


def _no_column(source: Source, place: str, present: list[str]) -> InputError:
    return InputError(
        f"{source.path}{place}: no text under {source.text_column!r}. Found {', '.join(present) or 'no fields'}; "
        "set `text_column` (--text-column)."
    )


def _json_lines(source: Source) -> Iterator[Iterator[Line]]:
    for number, line in read_lines(source.path, source.encoding):
        if not line.strip(" \t\x1a"):
            continue
        try:
            record = json.loads(line.lstrip("\ufeff"))
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(f"{source.path}, line {number}: not one JSON object on a line ({error})") from error
        fields = record if isinstance(record, dict) else {}
        text = fields.get(source.text_column, False)
        if not isinstance(text, str | None):
            raise _no_column(source, f", line {number}", list(fields))
        yield _record(number, _without_markup(text) if text and {"id", "url", "title"} <= fields.keys() else text)


def _parquet(source: Source) -> Iterator[Iterator[Line]]:
    with open_bytes(source.path) as stream:
        try:
            file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            names = file.schema_arrow.names
            if source.text_column not in names:
                raise _no_column(source, "", names)
            batches = file.iter_batches(256, columns=[source.text_column], use_threads=False)
            for number, text in enumerate((text for batch in batches for text in batch[0].to_pylist()), 1):
                if not isinstance(text, str | None):
                    raise _no_column(source, f", row {number}", names)
                yield _record(number, text)
        except pa.ArrowException as error:
            raise InputError(f"{source.path}: not a readable Parquet file ({error})") from error


def _wikiextractor(source: Source) -> Iterator[Iterator[Line]]:
    opened = 0

    def document(line: Line) -> int:
        nonlocal opened
        opened += line[1].lstrip().startswith("<doc ")
        return opened

    for _, lines in groupby(read_lines(source.path, source.encoding, cut_lines=True), document):
        yield ((number, "" if line.lstrip().startswith("<doc ") else _without_markup(line)) for number, line in lines)


RECORD_READERS = {"jsonl": _json_lines, "parquet": _parquet, "wikiextractor": _wikiextractor}


def read_units(source: Source, skipped: Counter[str]) -> Iterator[tuple[int, int, str]]:
    """Yield (document, line, text). In plain text, a document is what lies between blank lines."""
    if source.format == "text":
        yield from units(read_lines(source.path, source.encoding, cut_lines=True), source.layout, skipped)
        return
    for document, lines in enumerate(RECORD_READERS[source.format](source)):
        yield from ((document, line, text) for _, line, text in units(lines, source.layout, skipped))
