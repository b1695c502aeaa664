"""The parts that a corpus's metadata divides it into, for the explorer to contrast without being asked."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from verbspace.data.columns import Words
from verbspace.index.concordance import Concordance
from verbspace.index.documents import Documents
from verbspace.io.errors import InputError
from verbspace.sketches.contrast import contrast, triples
from verbspace.sketches.periods import RANGE, Timeline
from verbspace.sketches.sides import Side, as_words, two_sides

COLUMNS_TRIED = 20
MAX_CONTRASTS = 3
MAX_VALUES = 12
YEARS = (1000, 2200)
TOP = 15


class Division(NamedTuple):
    """`sides` are the column's two commonest values or, for a time, its earlier and its later periods."""

    column: str
    values: Words
    sides: list[str]
    timeline: Timeline | None


class Contrast(NamedTuple):
    division: Division
    sides: list[Side]
    rows: list[dict[str, Any]]


def _timeline(name: str, documents: Documents) -> Timeline | None:
    """Only of dates or years: other numbers may be anything."""
    with suppress(InputError):
        timeline = Timeline(name, documents.column(name))
        if timeline.has_dates or YEARS[0] <= np.nanmin(timeline.moments) <= np.nanmax(timeline.moments) <= YEARS[1]:
            return timeline
    return None


def _divisions(documents: Documents) -> Iterator[Division]:
    has_time = False
    for name in [*islice(documents.types, COLUMNS_TRIED), "folder"]:
        values = as_words(documents.column(name))
        if timeline := _timeline(name, documents):
            periods, _ = timeline.periods()
            halves = periods[: len(periods) // 2], periods[len(periods) // 2 :]
            if len(periods) > 1 and not has_time:
                has_time = True
                sides = [half[0].partition(RANGE)[0] + RANGE + half[-1].rpartition(RANGE)[2] for half in halves]
                yield Division(name, values, sides, timeline)
        elif len(values.vocabulary) <= MAX_VALUES:
            commonest = list(filter(None, values.distinct()))
            commonest.sort(key=lambda value: (-values.among({value}).sum(), value))
            if len(commonest) > 1:
                yield Division(name, values, commonest[:2], None)


def divisions(documents: Documents) -> list[Division]:
    return list(islice(_divisions(documents), MAX_CONTRASTS))


def contrasts(index: Concordance, documents: Documents, found: list[Division]) -> Iterator[Contrast]:
    for division in found:
        # A side may have too few documents.
        with suppress(InputError):
            sides = two_sides(index, documents, division.column, division.sides, None)
            columns, rows = contrast(sides, triples, TOP)
            yield Contrast(division, sides, [dict(zip(columns, row, strict=True)) for row in rows])
