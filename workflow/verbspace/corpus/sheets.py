"""Readers for CSV, TSV and workbooks: a row for each document, under a header that has the text column."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from verbspace.corpus.findings import Findings
from verbspace.corpus.layout import Unit
from verbspace.corpus.records import Record, as_text, no_text_column, record_units
from verbspace.corpus.sources import Source
from verbspace.io.errors import InputError
from verbspace.io.spreadsheets import MAX_HEADER_CHARACTERS, MAX_TITLE_ROWS, heading
from verbspace.io.textfiles import MAX_RECORD, open_bytes, read_lines

# Where it starts, counted from 1, and its cells.
type Row = tuple[int, Sequence[str]]

DELIMITERS = ("\t", ";", ",", "|")
DELIMITER_OF_FORMAT = {"csv": ",", "tsv": "\t"}


def _text_place(cells: Sequence[str], source: Source) -> int | None:
    """`Text` will do for `text`."""
    headings = list(map(heading, cells))
    wanted = heading(source.text_column)
    return headings.index(wanted) if wanted in headings else None


def _records(header: Row, rows: Iterable[Row], source: Source) -> Iterator[Record]:
    header_number, header_cells = header
    names = [cell.strip() or f"column_{place}" for place, cell in enumerate(header_cells, 1)]
    names[_text_place(header_cells, source) or 0] = source.text_column
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{source.path}, line {header_number}: the column {repeated[0]!r} is there twice")
    for number, cells in rows:
        if any(cell.strip() for cell in cells[len(names) :]):
            raise InputError(
                f"{source.path}, line {number}: {len(cells)} cells under a header of {len(names)}. "
                "A text that holds the separator needs double quotes around it."
            )
        if any(cells) and cells != header_cells:
            yield number, dict.fromkeys(names, "") | dict(zip(names, cells, strict=False))


def _lines(source: Source, after: int) -> Iterator[str]:
    return (line for _, line in islice(read_lines(source.path, source.encoding), after, None))


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:MAX_HEADER_CHARACTERS]], delimiter=delimiter, skipinitialspace=True), [])


def _header_and_delimiter(source: Source) -> tuple[Row, str]:
    """The separator that cuts the header into the most cells. With one column, the format's own."""
    delimiters = [DELIMITER_OF_FORMAT[source.format], *DELIMITERS]
    first_cells: list[str] = []
    for number, line in enumerate(islice(_lines(source, 0), MAX_TITLE_ROWS), 1):
        for delimiter in sorted(delimiters, key=lambda each: -len(_cells(line, each))):
            cells = _cells(line, delimiter)
            first_cells = first_cells or cells
            if _text_place(cells, source) is not None:
                return (number, cells), delimiter
    raise no_text_column(source, "", first_cells)


def _quoted_rows(source: Source, after: int, delimiter: str) -> Iterator[Row]:
    lines = (f"{line}\n" for line in _lines(source, after))
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True)
    start = after + 1
    try:
        for cells in reader:
            yield start, cells
            start = after + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f'{source.path}, line {start}: broken quoting ({error}). Inside a quoted cell, a " is written twice.'
        ) from error


def _unquoted(cell: str) -> str:
    inside = cell[1:-1]
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inside.replace('""', "")
    return inside.replace('""', '"') if is_quoted else cell


def _has_a_row_a_line(source: Source, header: Row) -> bool:
    """Many programs write TSV with no quoting, where a text that opens with a quote must not swallow more rows."""
    after, cells = header
    return all(line.count("\t") == len(cells) - 1 for line in _lines(source, after) if line.strip())


def read_csv(source: Source, findings: Findings) -> Iterator[Unit]:
    csv.field_size_limit(MAX_RECORD)
    header, delimiter = _header_and_delimiter(source)
    after, _ = header
    rows = _quoted_rows(source, after, delimiter)
    if delimiter == "\t" and _has_a_row_a_line(source, header):
        rows = enumerate(([*map(_unquoted, line.split("\t"))] for line in _lines(source, after)), after + 1)
    return record_units(_records(header, rows, source), "line", source, findings)


def _sheets(source: Source) -> Iterator[tuple[str, list[Row]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with (
            open_bytes(source.path) as stream,
            CalamineWorkbook.from_filelike(stream) as workbook,
        ):
            for name in workbook.sheet_names:
                rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
                yield name, list(enumerate(([*map(as_text, row)] for row in rows), 1))
    except CalamineError as error:
        raise InputError(f"{source.path}: not a readable workbook ({error})") from error


def _workbook_records(source: Source) -> Iterator[Record]:
    """Of each sheet that has the text column."""
    first_rows: list[str] = []
    has_text = False
    for name, rows in _sheets(source):
        header = next((row for row in rows[:MAX_TITLE_ROWS] if _text_place(row[1], source) is not None), None)
        if header is None:
            first_rows += rows[0][1] if rows else []
            continue
        has_text = True
        for number, fields in _records(header, rows[header[0] :], source):
            yield number, {**fields, "sheet": fields.get("sheet", name)}
    if not has_text:
        raise no_text_column(source, "", filter(None, first_rows))


def read_workbook(source: Source, findings: Findings) -> Iterator[Unit]:
    return record_units(_workbook_records(source), "row", source, findings)
