"""A run's scores as rows, and as a grid of models by benchmarks."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from verbspace.storage import read_notes, read_table

type Row = dict[str, Any]

HEADLINE_METRICS = ("rho_averaged", "accuracy", "map")
METRIC_NAMES = {"rho_averaged": "averaged", "rho_individual": "individual", "accuracy": "accuracy", "map": "MAP"}
WORD_MODEL = "word-similarity"


def read_rows(scores: Sequence[Path]) -> list[Row]:
    return [row for path in scores for row in read_table(path).to_pylist()]


def missing_files(benchmarks: Sequence[Path]) -> dict[str, str]:
    return {path.stem: file for path in benchmarks if (file := read_notes(path).get("missing"))}


def short(value: float) -> str:
    return "" if math.isnan(value) else f"{value:.3f}".replace("0.", ".", 1)


def cell(row: Row | None) -> str:
    if row is None:
        return ""
    share = f"{math.floor(100 * row['covered'] / row['items'])}%"
    if math.isnan(row["value"]):
        return f"no score ({share})"
    return short(row["value"]) + f" ({share})" * (row["covered"] < 0.95 * row["items"])


def grid(
    rows: Sequence[Row], metrics: Sequence[str]
) -> tuple[list[tuple[str, str]], dict[tuple[str, str], list[Row | None]]]:
    """The (benchmark, metric) columns, and each (model, vectors) with its cells, best first by the first column."""
    kept = [row for row in rows if row["metric"] in metrics and row["model"] != WORD_MODEL]
    columns = list(dict.fromkeys((row["benchmark"], row["metric"]) for row in kept))
    found: dict[tuple[str, str], dict[tuple[str, str], Row]] = {}
    for row in kept:
        found.setdefault((row["model"], row["vectors"]), {})[row["benchmark"], row["metric"]] = row

    def rank(system: tuple[str, str]) -> float:
        value = found[system].get(columns[0], {}).get("value", math.nan)
        return math.inf if math.isnan(value) else -value

    return columns, {system: [found[system].get(column) for column in columns] for system in sorted(found, key=rank)}


def markdown_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Padded, so that it also reads in a terminal."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [header, ["-" * width for width in widths], *rows]
    return "".join("| " + " | ".join(map(str.ljust, line, widths)) + " |\n" for line in lines)
