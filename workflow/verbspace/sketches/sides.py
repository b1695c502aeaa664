"""The documents on one side of a contrast, and the units that they are sampled in."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from verbspace.data.columns import Words
from verbspace.index.concordance import Concordance
from verbspace.index.documents import Documents
from verbspace.io.errors import InputError, first_few
from verbspace.sketches.periods import RANGE, Timeline

OUTSIDE = -1


@dataclass(frozen=True)
class Side:
    """`units` has a number for each document of the index, or OUTSIDE."""

    name: str
    index: Concordance
    units: np.ndarray


def as_words(column: pa.Array) -> Words:
    return Words.of(column.cast(pa.string()).fill_null(""))


def sampling_units(documents: Documents, unit: str | None) -> np.ndarray:
    """Each document is one, unless it shares its value of the column `unit` with others."""
    own = np.arange(len(documents.records))
    if unit is None:
        return own
    values = as_words(documents.column(unit))
    return np.where(values.among({""}), len(own) + own, values.ids)


def documents_with(documents: Documents, by: str, value: str) -> np.ndarray:
    """A value of the column, or a range of its numbers or dates."""
    column = documents.column(by)
    values = as_words(column)
    is_chosen = values.among({value})
    if not is_chosen.any() and RANGE in value:
        is_chosen = Timeline(by, column).within(value)
    if not is_chosen.any():
        raise InputError(
            f"No document has `{by}` {value!r}. It has: {first_few(sorted(filter(None, values.distinct())))}"
        )
    return is_chosen


def two_sides(index: Concordance, documents: Documents, by: str, values: list[str], unit: str | None) -> list[Side]:
    first, second = (documents_with(documents, by, value) for value in values)
    if (first & second).any():
        raise InputError(f"Some documents are on both sides: {values[0]!r} and {values[1]!r} overlap")
    units = sampling_units(documents, unit)
    chosen = zip(values, (first, second), strict=True)
    return [Side(value, index, np.where(is_chosen, units, OUTSIDE)) for value, is_chosen in chosen]
