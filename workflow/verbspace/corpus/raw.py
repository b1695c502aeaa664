"""Readers for text that is not yet parsed. Each yields (document, line, text) for every unit of a source."""

import html
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby

import pyarrow as pa
import pyarrow.parquet as pq

from verbspace.corpus.layout import Line, Unit, units
from verbspace.corpus.sources import Source
from verbspace.io.errors import InputError
from verbspace.io.textfiles import open_bytes, read_lines

TAG = re.compile(r"</?[a-zA-Z][\w:]*(?:\s[^<>]{0,2000})?/?>")
URL = re.compile(r"""(?:https?|ftp)://[^\s<>"]*[^\s<>".,;:)]""")
LINE_BREAK = re.compile(r"\r\n?|\n")
UNENCODABLE = re.compile("[\0\ud800-\udfff]")
WIKIEXTRACTOR_FIELDS = {"id", "url", "title"}
PARQUET_ROWS_AT_ONCE = 256


def _without_markup(text: str) -> str:
    """WikiExtractor leaves escaped links and stray tags in its text."""
    text = html.unescape(text)
    if "<" in text:
        text = TAG.sub("", text.replace("<br", " <br"))
    if "://" in text:
        text = URL.sub("", text)
    return text


def _lines_of_record(number: int, text: str | None) -> Iterator[Line]:
    """All have the record's number."""
    for line in LINE_BREAK.split(UNENCODABLE.sub(" ", text or "")):
        yield number, line


def _units_of(documents: Iterable[Iterable[Line]], source: Source, skipped: Counter[str]) -> Iterator[Unit]:
    for document, lines in enumerate(documents):
        for _, line, text in units(lines, source.layout, skipped):
            yield document, line, text


def _no_column(source: Source, place: str, present: list[str]) -> InputError:
    return InputError(
        f"{source.path}{place}: no text under {source.text_column!r}. Found {', '.join(present) or 'no fields'}; "
        "set `text_column` (--text-column)."
    )


def read_plain_text(source: Source, skipped: Counter[str]) -> Iterator[Unit]:
    """A document is what lies between blank lines."""
    return units(read_lines(source.path, source.encoding, cut_lines=True), source.layout, skipped)


def _json_documents(source: Source) -> Iterator[Iterator[Line]]:
    for number, line in read_lines(source.path, source.encoding):
        if not line.strip(" \t\x1a"):
            continue
        try:
            record = json.loads(line.lstrip("\ufeff"))
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(f"{source.path}, line {number}: not one JSON object on a line ({error})") from error
        fields = record if isinstance(record, dict) else {}
        text = fields.get(source.text_column)
        if source.text_column not in fields or not isinstance(text, str | None):
            raise _no_column(source, f", line {number}", list(fields))
        if text and fields.keys() >= WIKIEXTRACTOR_FIELDS:
            text = _without_markup(text)
        yield _lines_of_record(number, text)


def read_json_lines(source: Source, skipped: Counter[str]) -> Iterator[Unit]:
    return _units_of(_json_documents(source), source, skipped)


def _parquet_documents(source: Source) -> Iterator[Iterator[Line]]:
    with open_bytes(source.path) as stream:
        try:
            file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            names = file.schema_arrow.names
            if source.text_column not in names:
                raise _no_column(source, "", names)
            batches = file.iter_batches(PARQUET_ROWS_AT_ONCE, columns=[source.text_column], use_threads=False)
            texts = (text for batch in batches for text in batch[0].to_pylist())
            for number, text in enumerate(texts, 1):
                if not isinstance(text, str | None):
                    raise _no_column(source, f", row {number}", names)
                yield _lines_of_record(number, text)
        except pa.ArrowException as error:
            raise InputError(f"{source.path}: not a readable Parquet file ({error})") from error


def read_parquet(source: Source, skipped: Counter[str]) -> Iterator[Unit]:
    return _units_of(_parquet_documents(source), source, skipped)


def _wikiextractor_lines(source: Source) -> Iterator[tuple[int, Line]]:
    """Each line, with the number of documents opened so far."""
    opened = 0
    for number, line in read_lines(source.path, source.encoding, cut_lines=True):
        if line.lstrip().startswith("<doc "):
            opened += 1
            yield opened, (number, "")
        else:
            yield opened, (number, _without_markup(line))


def read_wikiextractor(source: Source, skipped: Counter[str]) -> Iterator[Unit]:
    by_document = groupby(_wikiextractor_lines(source), key=lambda numbered: numbered[0])
    documents = ((line for _, line in lines) for _, lines in by_document)
    return _units_of(documents, source, skipped)
