"""Files of phrase pairs, with no ratings or with another system's scores."""

import csv
import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from verbspace.data.phrases import Phrase
from verbspace.io.errors import InputError
from verbspace.io.spreadsheets import Sheet
from verbspace.io.textfiles import read_lines
from verbspace.scores.readers import LAYOUTS, OPTIONAL_COLUMNS, Layout, row_phrases
from verbspace.triples.reading import PhraseReader

type PhrasePair = tuple[Phrase, Phrase]

# The layouts of rated pairs, less their ratings.
PAIR_LAYOUTS = {
    name: {role: column for role, column in layout.items() if role != "rating"}
    for name, layout in LAYOUTS.items()
    if "rating" in layout and "type" not in layout
}


def _sheet(path: Path, encoding: str, *more_columns: str) -> tuple[Sheet, Layout]:
    sheet = Sheet(path, encoding, {name: [*layout.values(), *more_columns] for name, layout in PAIR_LAYOUTS.items()})
    return sheet, PAIR_LAYOUTS[sheet.layout]


def _two_cells(line: str) -> list[str]:
    """A spreadsheet quotes cells, and with quotes may part them by commas or semicolons."""
    for delimiter in "\t,;" if '"' in line else "\t":
        try:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
        except csv.Error:
            continue
        if len(cells) == 2:
            return cells
    # Its quotes are then part of the text.
    return line.split("\t")


def _headerless_pairs(path: Path, encoding: str) -> list[tuple[str, str]] | None:
    rows = [_two_cells(line.strip()) for _, line in read_lines(path, encoding) if line.strip()]
    # A first row of single words is a header that we do not know.
    if not rows or any(len(row) != 2 for row in rows) or " " not in "".join(rows[0]):
        return None
    return [(left, right) for left, right in rows]


def read_pairs(path: Path, encoding: str) -> list[tuple[str, str]] | list[PhrasePair]:
    """A benchmark's layout, or two tab-separated phrases a line with no header."""
    try:
        sheet, layout = _sheet(path, encoding)
    except InputError:
        if pairs := _headerless_pairs(path, encoding):
            return pairs
        raise
    rows = list(sheet.rows())
    if not rows:
        raise InputError(f"{path}: no pairs under the header")
    if sheet.layout != "phrases":
        return [row_phrases(sheet, row, layout, reader=None) for row in rows]
    for row in rows:
        if not row.cells["phrase1"] or not row.cells["phrase2"]:
            raise sheet.error(row.line, "a phrase is empty")
    return [(row.cells["phrase1"], row.cells["phrase2"]) for row in rows]


def read_scored_pairs(path: Path, encoding: str, reader: PhraseReader) -> dict[PhrasePair, float]:
    """A table of pairs with a `score` column. A pair whose score is empty is left out."""
    sheet, layout = _sheet(path, encoding, "score")
    rows = list(sheet.rows())
    scores: dict[PhrasePair, float] = {}
    for row, score in zip(rows, sheet.numbers(rows, "score", allow_blank=True), strict=True):
        pair = row_phrases(sheet, row, layout, reader)
        if not math.isnan(score) and scores.setdefault(pair, score) != score:
            raise sheet.error(row.line, "this pair has another score further up")
    if not scores:
        raise InputError(f"{path}: no pair has a score. Fill in the `score` column.")
    return scores


def _cells(phrase: Phrase | str, side: int) -> dict[str, str]:
    words = phrase._asdict() if isinstance(phrase, Phrase) else {"phrase": phrase}
    return {f"{name}{side}": word for name, word in words.items()}


def scored_pair_table(
    pairs: Sequence[tuple[Phrase | str, Phrase | str]], scores: Iterable[float]
) -> tuple[list[str], list[list[Any]]]:
    """The columns and rows of a file of scores, for at least one pair. An optional column is there only if needed."""
    records: list[dict[str, Any]] = [
        {**_cells(left, 1), **_cells(right, 2), "score": score}
        for (left, right), score in zip(pairs, scores, strict=True)
    ]
    columns = [name for name in records[0] if name not in OPTIONAL_COLUMNS or any(record[name] for record in records)]
    return columns, [[record[name] for name in columns] for record in records]
