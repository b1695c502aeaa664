"""Files of phrase pairs, with no ratings or with another system's scores."""

import math
from pathlib import Path

import numpy as np

from verbspace.errors import InputError
from verbspace.phrases import Phrase
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.readers import LAYOUTS, row_phrases
from verbspace.spreadsheets import Sheet
from verbspace.textfiles import read_lines

PAIR_LAYOUTS = {
    name: {role: column for role, column in layout.items() if role != "rating"}
    for name, layout in LAYOUTS.items()
    if "rating" in layout and "type" not in layout
}


def _sheet(path: Path, encoding: str, *extra: str) -> tuple[Sheet, dict[str, str]]:
    sheet = Sheet(path, encoding, {name: [*layout.values(), *extra] for name, layout in PAIR_LAYOUTS.items()})
    return sheet, PAIR_LAYOUTS[sheet.layout]


def read_pairs(path: Path, encoding: str) -> list[tuple[str, str]] | list[tuple[Phrase, Phrase]]:
    """A benchmark's layout, or two tab-separated phrases a line with no header."""
    try:
        sheet, columns = _sheet(path, encoding)
    except InputError:
        cells = [line.strip().split("\t") for _, line in read_lines(path, encoding) if line.strip()]
        if not cells or any(len(row) != 2 for row in cells) or " " not in "".join(cells[0]):
            raise
        return [(left, right) for left, right in cells]
    if sheet.layout != "phrases":
        return [row_phrases(sheet, row, columns) for row in sheet.rows()]
    rows = list(sheet.rows())
    for row in rows:
        if not (row.cells["phrase1"] and row.cells["phrase2"]):
            raise InputError(f"{path}, line {row.line}: a phrase is empty")
    return [(row.cells["phrase1"], row.cells["phrase2"]) for row in rows]


class OutsideScores:
    """A table of pairs with a `score` column. An empty score counts as not covered."""

    def __init__(self, path: Path, encoding: str) -> None:
        sheet, columns = _sheet(path, encoding, "score")
        rows = list(sheet.rows())
        self.scores: dict[tuple[Phrase, Phrase], float] = {}
        for row, score in zip(rows, sheet.numbers(rows, "score", blank=math.nan), strict=True):
            earlier = self.scores.setdefault(row_phrases(sheet, row, columns), score)
            if earlier is not score and earlier != score:
                raise InputError(f"{path}, line {row.line}: this pair has another score further up")

    def on(self, benchmark: Benchmark) -> np.ndarray:
        known = self.scores
        return np.array(
            [
                known.get((pair.left, pair.right), known.get((pair.right, pair.left), math.nan))
                for pair in benchmark.pairs
            ]
        )
