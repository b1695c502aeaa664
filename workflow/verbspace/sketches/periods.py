"""A column of numbers or dates as a line of time: its ranges, and its periods."""

import math
import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from verbspace.io.errors import InputError

RANGE = ".."
MAX_PERIODS = 10
MONTHS = 12
NUMBER = re.compile(r"[-+]?\d+(\.\d+)?")
ISO_DATE = re.compile(r"(\d{4})[-/](\d\d)(?:[-/](\d\d))?(?!\d)")
# In 01/02/2024 the day and the month can be mistaken for each other, but the year cannot.
YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
# More than any month has, so that days keep their order within it.
DAYS = 32


def _date(text: str) -> tuple[float, float] | None:
    """The first and the last moment that it covers, in months."""
    if date := ISO_DATE.match(text):
        year, month, day = (int(part or 0) for part in date.groups())
        start = MONTHS * year + month - 1 + day / DAYS
        return start, start if day else start + (DAYS - 1) / DAYS
    if len(years := YEAR.findall(text)) == 1:
        return MONTHS * int(years[0]), MONTHS * (int(years[0]) + 1) - 1 / DAYS
    return None


class Timeline:
    """`moments` has one for each document, or NaN. Dates are counted in months."""

    def __init__(self, name: str, column: pa.Array) -> None:
        self.name = name
        encoded = column.cast(pa.string()).dictionary_encode()
        texts = [text.strip() for text in encoded.dictionary.to_pylist()]
        self.has_dates = not all(NUMBER.fullmatch(text) for text in texts if text)
        self.has_months = self.has_dates and all(ISO_DATE.match(text) for text in texts if text)
        moments = [self._covered(text)[0] if text else math.nan for text in texts]
        self.moments = np.array([*moments, math.nan])[encoded.indices.fill_null(-1).to_numpy()]
        self._are_whole = bool((np.nan_to_num(self.moments) % 1 == 0).all())
        if np.isnan(self.moments).all():
            raise InputError(f"The column `{name}` has no values")

    def _covered(self, text: str) -> tuple[float, float]:
        if not self.has_dates and NUMBER.fullmatch(text):
            return float(text), float(text)
        if self.has_dates and (date := _date(text)):
            return date
        raise InputError(f"`{self.name}` must have numbers or dates throughout, and {text!r} is not one of them")

    def within(self, text: str) -> np.ndarray:
        """`1990..1999`, with both ends included. Either may be left out."""
        first, _, last = (part.strip() for part in text.partition(RANGE))
        if self.has_dates and not self.has_months and (ISO_DATE.match(first) or ISO_DATE.match(last)):
            raise InputError(f"Only the years of `{self.name}` can be read, since its dates are not all YYYY-MM-DD")
        start = self._covered(first)[0] if first else -math.inf
        end = self._covered(last)[1] if last else math.inf
        return (self.moments >= start) & (self.moments <= end)

    def _widths(self) -> Sequence[float]:
        """Round ones, from the narrowest."""
        powers = range(0 if self.has_dates or self._are_whole else -6, 20)
        round_numbers = [step * 10.0**power for power in powers for step in (1, 2, 5)]
        if not self.has_dates:
            return round_numbers
        return [*((1, 3, 6) if self.has_months else ()), *(MONTHS * years for years in round_numbers)]

    def _name(self, start: float, width: float) -> str:
        if self.has_dates and width < MONTHS:
            ends = [f"{moment // MONTHS:.0f}-{moment % MONTHS + 1:02.0f}" for moment in (start, start + width - 1)]
        elif self.has_dates:
            ends = [f"{moment // MONTHS:.0f}" for moment in (start, start + width - 1)]
        else:
            ends = [f"{moment:.15g}" for moment in np.round([start, start + width - self._are_whole], 9)]
        return RANGE.join(dict.fromkeys(ends))

    def periods(self) -> tuple[list[str], np.ndarray]:
        """Up to MAX_PERIODS of one round width: their names, and each document's place among them, or -1."""
        low, high = np.nanmin(self.moments), np.nanmax(self.moments)
        width = next(width for width in self._widths() if high // width - low // width < MAX_PERIODS)
        places = np.nan_to_num(self.moments // width - low // width, nan=-1).astype(np.int64)
        return [self._name((low // width + place) * width, width) for place in range(places.max() + 1)], places
