"""Values that others published. They come from other corpora, and are never mixed with measured ones."""

import csv
from functools import cache
from pathlib import Path
from typing import NamedTuple

from verbspace.settings.root import System

NOT_AVAILABLE = "not available"


class Published(NamedTuple):
    """As the table beside this file has it. A row that names no vectors goes with any."""

    model: str
    vectors: str
    benchmark: str
    metric: str
    value: str
    corpus_words: str
    source: str


@cache
def _rows() -> list[Published]:
    with Path(__file__).with_suffix(".tsv").open(encoding="utf-8") as file:
        return [Published(**row) for row in csv.DictReader(file, delimiter="\t")]


def published(system: System, benchmark: str, metric: str) -> Published | None:
    for row in _rows():
        is_same_score = (row.model, row.benchmark, row.metric) == (system.model, benchmark, metric)
        if is_same_score and row.vectors in ("", system.vectors):
            return row
    return None
