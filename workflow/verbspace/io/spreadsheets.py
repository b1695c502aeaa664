"""Read tables as people save them."""

import csv
import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from verbspace.io.errors import InputError
from verbspace.io.textfiles import canonical, read_lines
from verbspace.io.tsv import NUMBER, unguarded

DELIMITERS = ("\t", ";", ",", "|", " ")
MAX_TITLE_ROWS = 50
MAX_HEADER_CHARACTERS = 100_000
MAX_ROWS = 5_000_000
# As a spreadsheet, numpy and R write that there is no number.
BLANKS = ("", "nan", "na")
LOOKS_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def heading(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip().lower())


class Row(NamedTuple):
    line: int
    cells: dict[str, str]


class _Header(NamedTuple):
    """One way to read one line as the header of one layout."""

    line: int
    layout: str
    delimiter: str
    cells: list[str]
    found: int
    missing: list[str]

    def shortfall(self) -> tuple[bool, int, int]:
        """Least for a complete header. Failing that, the nearest miss gives the most useful message."""
        return bool(self.missing), -self.found, len(self.missing)


def _split(lines: Iterable[str], delimiter: str) -> Any:
    if delimiter == " ":
        lines = (" ".join(line.split()) for line in lines)
    return csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=delimiter != "\t")


def _possible_headers(lines: Sequence[str], layouts: Mapping[str, Collection[str]]) -> Iterator[_Header]:
    for number, line in enumerate(lines[:MAX_TITLE_ROWS] or [""], 1):
        for delimiter in DELIMITERS:
            cells = [heading(cell) for cell in next(_split([line[:MAX_HEADER_CHARACTERS]], delimiter), [])]
            for layout, wanted in layouts.items():
                missing = [column for column in wanted if heading(column) not in cells]
                yield _Header(number, layout, delimiter, cells, len(wanted) - len(missing), missing)


class Sheet:
    """A table whose header is the first row that has all the columns of one of the `layouts`."""

    def __init__(self, path: Path, encoding: str, layouts: Mapping[str, Collection[str]]) -> None:
        self.path = path
        self.lines: list[str] = []
        for number, line in read_lines(path, encoding):
            if number > MAX_ROWS:
                raise InputError(f"{path}: more than the limit of {MAX_ROWS:,} rows")
            self.lines.append(canonical(line))

        best = min(_possible_headers(self.lines, layouts), key=_Header.shortfall)
        if best.missing:
            raise self.error(best.line, f"the header has no column {', '.join(map(repr, best.missing))}")
        for column in layouts[best.layout]:
            if best.cells.count(heading(column)) > 1:
                raise self.error(best.line, f"the column {column!r} is there twice")
        self.layout = best.layout
        self.header = best.cells
        self.header_line = best.line
        self.delimiter = best.delimiter

    def error(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.path}, line {line}: {cause}")

    def rows(self) -> Iterator[Row]:
        reader = _split(self.lines[self.header_line :], self.delimiter)
        width = len(self.header)
        try:
            for raw in reader:
                line = self.header_line + reader.line_num
                cells = [unguarded(cell.strip()) for cell in raw]
                is_header_again = list(map(heading, cells)) == self.header
                if not any(cells) or is_header_again:
                    continue
                # Between spaces, an empty cell leaves no trace, so nobody can tell which one it was.
                is_short = len(cells) < width and self.delimiter == " "
                if any(cells[width:]) or is_short:
                    raise self.error(line, f"{len(cells)} cells under a header of {width}")
                yield Row(line, dict.fromkeys(self.header, "") | dict(zip(self.header, cells, strict=False)))
        except csv.Error as error:
            raise self.error(self.header_line + reader.line_num, str(error)) from error

    def numbers(self, rows: Sequence[Row], column: str, allow_blank: bool = False) -> list[float]:
        """A blank is NaN. A comma is a decimal mark, unless the column suggests that it groups thousands."""
        values = []
        with_comma = []
        has_sign_of_thousands = False
        for row in rows:
            text = row.cells[heading(column)].replace("−", "-")
            value = float(text.replace(",", ".")) if NUMBER.fullmatch(text) else math.nan
            is_blank = text.lower() in BLANKS
            if not math.isfinite(value) and not (is_blank and allow_blank):
                raise self.error(row.line, f"the {column} {text!r} is not a number")
            values.append(value)
            if "," in text:
                with_comma.append((row.line, text))
            elif abs(value) >= 100 or "." in text:
                has_sign_of_thousands = True
        if with_comma and has_sign_of_thousands and all(LOOKS_GROUPED.fullmatch(text) for _, text in with_comma):
            line, text = with_comma[0]
            raise self.error(line, f"{text!r} could be a decimal or thousands. Save it with no separator.")
        return values
