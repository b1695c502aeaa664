"""Tables that are safe for people to open in a spreadsheet."""

import csv
import io
import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

FORMULA_SIGNS = ("=", "+", "-", "@")
NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")


def _looks_like_formula(cell: str) -> bool:
    return len(cell) > 1 and cell[0] in FORMULA_SIGNS and not NUMBER.fullmatch(cell)


def guarded(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if _looks_like_formula(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _looks_like_formula(cell[1:]) else cell


def decimals(value: float, digits: int = 4) -> str:
    return "" if math.isnan(value) else f"{value:.{digits}f}"


def _written(cell: Any, digits: int) -> Any:
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        return decimals(cell, digits)
    if isinstance(cell, str):
        return guarded(cell)
    return cell


def tsv(columns: Sequence[str], rows: Iterable[Mapping[str, Any]], digits: int = 4) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    writer.writerow(columns)
    for row in rows:
        writer.writerow(_written(row.get(column), digits) for column in columns)
    return text.getvalue()
