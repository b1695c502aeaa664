"""Values that others published. They come from other corpora, and are never mixed with measured ones."""

import csv
from functools import cache
from pathlib import Path

NOT_AVAILABLE = "not available"


@cache
def _rows() -> list[dict[str, str]]:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def published(model: str, vectors: str, benchmark: str, metric: str) -> dict[str, str] | None:
    """A row that names no vectors goes with any."""
    for row in _rows():
        if (row["model"], row["benchmark"], row["metric"]) == (model, benchmark, metric) and row["vectors"] in (
            "",
            vectors,
        ):
            return row
    return None
