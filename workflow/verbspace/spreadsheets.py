"""Tables as people save them, and tables that are safe for them to open."""

import csv
import io
import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from verbspace.errors import InputError
from verbspace.textfiles import canonical, read_lines

DELIMITERS = ("\t", ";", ",", "|", " ")
MAX_TITLE_ROWS = 50
MAX_ROWS = 5_000_000
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
LOOKS_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def heading(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip().lower())


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


class _Header(NamedTuple):
    start: int
    layout: str
    delimiter: str
    cells: list[str]
    missing: list[str]


def _split(lines: Iterable[str], delimiter: str) -> Any:
    if delimiter == " ":
        lines = (" ".join(line.split()) for line in lines)
    return csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=delimiter != "\t")


class Sheet:
    """A table whose header is the first row that has all the columns of one of the `layouts`."""

    def __init__(self, path: Path, encoding: str, layouts: Mapping[str, Collection[str]]) -> None:
        self.path, self.lines = path, []
        for number, line in read_lines(path, encoding):
            if number > MAX_ROWS:
                raise InputError(f"{path}: more than the limit of {MAX_ROWS:,} rows")
            self.lines.append(canonical(line))
        candidates = [_Header(0, next(iter(layouts)), "", [], list(next(iter(layouts.values()))))]
        for number, line in enumerate(self.lines[:MAX_TITLE_ROWS]):
            for delimiter in DELIMITERS:
                cells = [heading(cell) for cell in next(_split([line[:100_000]], delimiter), [])]
                for name, wanted in layouts.items():
                    absent = [column for column in wanted if heading(column) not in cells]
                    candidates.append(_Header(number, name, delimiter, cells, absent))
        # A complete header first; failing that, the nearest miss gives the most useful message.
        self.start, self.layout, self.delimiter, self.header, missing = min(
            candidates,
            key=lambda each: (bool(each.missing), len(each.missing) - len(layouts[each.layout]), len(each.missing)),
        )
        if missing:
            raise InputError(f"{path}, line {self.start + 1}: the header has no column {', '.join(map(repr, missing))}")
        for column in layouts[self.layout]:
            if self.header.count(heading(column)) > 1:
                raise InputError(f"{path}, line {self.start + 1}: the column {column!r} is there twice")

    def rows(self) -> Iterator[Row]:
        reader, width = _split(self.lines[self.start + 1 :], self.delimiter), len(self.header)
        try:
            for raw in reader:
                line, cells = self.start + 1 + reader.line_num, [cell.strip() for cell in raw]
                if not any(cells) or list(map(heading, cells)) == self.header:
                    continue
                if any(cells[width:]) or (len(cells) < width and self.delimiter == " "):
                    raise InputError(f"{self.path}, line {line}: {len(cells)} cells under a header of {width}")
                yield Row(line, dict(zip(self.header, cells + [""] * width, strict=False)))
        except csv.Error as error:
            raise InputError(f"{self.path}, line {self.start + 1 + reader.line_num}: {error}") from error

    def numbers(self, rows: Sequence[Row], column: str, blank: float | None = None) -> list[float]:
        """A comma is a decimal mark, unless the column suggests that it groups thousands."""
        texts = [row.cells[heading(column)].replace("−", "-") for row in rows]
        commas = [(row, text) for row, text in zip(rows, texts, strict=True) if "," in text]
        values = []
        for row, text in zip(rows, texts, strict=True):
            value = float(text.replace(",", ".")) if NUMBER.fullmatch(text) else None if text else blank
            if value is None or math.isinf(value):
                raise InputError(f"{self.path}, line {row.line}: the {column} {text!r} is not a number")
            values.append(value)
        is_large = any(
            abs(value) >= 100 or "." in text for value, text in zip(values, texts, strict=True) if "," not in text
        )
        if commas and is_large and all(LOOKS_GROUPED.fullmatch(text) for _, text in commas):
            row, text = commas[0]
            raise InputError(
                f"{self.path}, line {row.line}: {text!r} could be a decimal or thousands. Save it with no separator."
            )
        return values


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if len(cell) > 1 and cell[0] in "=+-@" and not NUMBER.fullmatch(cell) else cell


def decimals(value: float, digits: int = 4) -> str:
    return "" if math.isnan(value) else f"{value:.{digits}f}"


def tsv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]], digits: int = 4) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(columns)
    for row in rows:
        cells = (row.get(column) for column in columns)
        writer.writerow(
            decimals(cell, digits) if isinstance(cell, float) else as_text(cell) if isinstance(cell, str) else cell
            for cell in cells
        )
    return text.getvalue()
