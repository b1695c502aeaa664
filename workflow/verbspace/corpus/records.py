"""Readers for formats with a record for each document: its text under one name, and its metadata under the others."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, time
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from verbspace.corpus.findings import Findings, Metadata
from verbspace.corpus.layout import Unit, units
from verbspace.corpus.raw import without_tags
from verbspace.corpus.sources import Source
from verbspace.io.errors import InputError, first_few
from verbspace.io.textfiles import Line, decoded, open_bytes, read_lines

# Its line or row, counted from 1, and its fields.
type Record = tuple[int, Mapping[str, Any]]

LINE_BREAK = re.compile(r"\r\n?|\n")
UNENCODABLE = re.compile("[\0\ud800-\udfff]")
WIKIEXTRACTOR_FIELDS = {"id", "url", "title"}
PARQUET_ROWS_AT_ONCE = 256


def no_text_column(source: Source, place: str, present: Iterable[str]) -> InputError:
    return InputError(
        f"{source.path}{place}: no text under {source.text_column!r}. Found {first_few(list(present)) or 'no fields'}; "
        "set `text_column` (--text-column)."
    )


def as_text(value: Any) -> str:
    """One spelling for a value, whichever format it came in."""
    if isinstance(value, str):
        return UNENCODABLE.sub(" ", value).strip()
    if value is None or isinstance(value, bytes) or value != value:
        return ""
    # A spreadsheet keeps 1990 as 1990.0, and a date as its midnight.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    if isinstance(value, bool | list):
        return as_text(json.dumps(value, ensure_ascii=False, default=str))
    return str(value)


def _flattened(fields: Mapping[str, Any], prefix: str = "") -> Metadata:
    metadata: Metadata = {}
    for name, value in fields.items():
        if isinstance(value, dict):
            metadata |= _flattened(value, f"{prefix}{name}.")
        else:
            metadata[as_text(f"{prefix}{name}")] = as_text(value)
    return metadata


def _lines(number: int, text: str) -> Iterator[Line]:
    """All have the record's number."""
    return ((number, line) for line in LINE_BREAK.split(UNENCODABLE.sub(" ", text)))


def record_units(records: Iterable[Record], place: str, source: Source, findings: Findings) -> Iterator[Unit]:
    """`place` is what a record's number counts, for a message."""
    for document, (number, fields) in enumerate(records):
        others = dict(fields)
        text = others.pop(source.text_column, ...)
        if not isinstance(text, str | None):
            raise no_text_column(source, f", {place} {number}", fields)
        if text and source.format == "jsonl" and fields.keys() >= WIKIEXTRACTOR_FIELDS:
            text = without_tags(text)
        for count, (_, line, unit) in enumerate(units(_lines(number, text or ""), source, findings.skipped)):
            if not count:
                findings.describe(document, _flattened(others))
            yield document, line, unit


def _json_lines(source: Source) -> Iterator[Record]:
    for number, line in read_lines(source.path, source.encoding):
        if line.strip(" \t\x1a"):
            try:
                record = json.loads(line.lstrip("\ufeff"))
            except (json.JSONDecodeError, RecursionError) as error:
                raise InputError(f"{source.path}, line {number}: not one JSON object on a line ({error})") from error
            yield number, record if isinstance(record, dict) else {}


def read_json_lines(source: Source, findings: Findings) -> Iterator[Unit]:
    return record_units(_json_lines(source), "line", source, findings)


def _json_values(source: Source) -> Iterator[Record]:
    """The items of an array, or else each object of the file."""
    import ijson

    def texts() -> Iterator[str]:
        return decoded(source.path, source.encoding)

    first = next((start for text in texts() if (start := text.lstrip("\ufeff \t\n"))), "")
    pieces = (piece for text in texts() if (piece := text.replace("\ufeff", "").replace("\x1a", "").encode()))
    values = ijson.items(
        ijson.from_iter(pieces), "item" if first[:1] == "[" else "", multiple_values=True, use_float=True
    )
    number = 0
    try:
        for number, value in enumerate(values if first else (), 1):
            yield number, value if isinstance(value, dict) else {source.text_column: value}
    except (ijson.JSONError, UnicodeError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"{source.path}, record {number + 1}: not valid JSON ({cause})") from error


def read_json(source: Source, findings: Findings) -> Iterator[Unit]:
    return record_units(_json_values(source), "record", source, findings)


def _is_metadata(kind: pa.DataType) -> bool:
    """Not pictures, token numbers or embeddings, which would take long to read."""
    is_of_numbers = hasattr(kind, "value_field") and pa.types.is_primitive(kind.value_type)
    return not (is_of_numbers or pa.types.is_binary(kind) or pa.types.is_large_binary(kind))


def _parquet_rows(source: Source) -> Iterator[Record]:
    with open_bytes(source.path) as stream:
        try:
            file = pq.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
            if source.text_column not in file.schema_arrow.names:
                raise no_text_column(source, "", file.schema_arrow.names)
            columns = [field.name for field in file.schema_arrow if _is_metadata(field.type)]
            batches = file.iter_batches(PARQUET_ROWS_AT_ONCE, columns=columns, use_threads=False)
            yield from enumerate((row for batch in batches for row in batch.to_pylist()), 1)
        except pa.ArrowException as error:
            raise InputError(f"{source.path}: not a readable Parquet file ({error})") from error


def read_parquet(source: Source, findings: Findings) -> Iterator[Unit]:
    return record_units(_parquet_rows(source), "row", source, findings)
