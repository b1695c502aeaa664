"""The triples, or one word's collocates, that mark each of two sides."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.data.columns import matching_rows
from verbspace.index.concordance import Concordance
from verbspace.index.records import OBJECT, SUBJECT
from verbspace.index.strings import LAST_CHARACTER
from verbspace.io.errors import InputError
from verbspace.sketches.sampling import Z_95, clumps_of, design_effects, log_odds
from verbspace.sketches.sides import OUTSIDE, Side

CLAUSES_AT_ONCE = 1 << 20
MIN_DOCUMENTS = 2
STATISTICS = ("count", "other_count", "documents", "other_documents", "log_odds", "low", "high", "z")


class Occurrences(NamedTuple):
    """A clause for each, and its item as columns of numbers."""

    clauses: np.ndarray
    columns: dict[str, np.ndarray]


# It gives the occurrences among a range of the verbs.
type Finder = Callable[[Concordance, range], Occurrences]


def triples(index: Concordance, verbs: range) -> Occurrences:
    """Each subject of a clause with each of its objects."""
    arguments = index.arguments[index.arguments_of(verbs)]
    subjects, objects = (arguments[arguments["relation"] == role] for role in (SUBJECT, OBJECT))
    left, right = matching_rows(subjects["clause"], objects["clause"])
    clauses = subjects["clause"][left]
    words = {"subject": subjects["noun"][left], "verb": index.verbs_of(clauses), "object": objects["noun"][right]}
    return Occurrences(clauses, words | {"negated": index.clauses["negated"][clauses]})


def objects_of(verb: str) -> Finder:
    """With or without a preposition."""

    def find(index: Concordance, verbs: range) -> Occurrences:
        own = index.verbs.equal_to(verb)
        arguments = index.arguments[index.arguments_of(own if own.start in verbs else range(0))]
        objects = arguments[arguments["relation"] != SUBJECT]
        return Occurrences(objects["clause"], {"relation": objects["relation"], "noun": objects["noun"]})

    return find


def roles_of(noun: str) -> Finder:
    def find(index: Concordance, verbs: range) -> Occurrences:
        uses = index.uses_of(index.nouns_called(noun))
        uses = uses[(uses["verb"] >= verbs.start) & (uses["verb"] < verbs.stop)]
        return Occurrences(uses["clause"], {"relation": uses["relation"], "verb": uses["verb"]})

    return find


def _stretches(sides: Sequence[Side]) -> list[tuple[str, str]]:
    """Of the alphabet, with few enough clauses to compare at once. No item has its verbs in two."""
    firsts = {""}
    for side in sides:
        verbs = side.index.verbs_of(np.arange(0, len(side.index.clauses), CLAUSES_AT_ONCE))
        firsts.update(side.index.verbs[verb] for verb in verbs[1:].tolist())
    return list(pairwise([*sorted(firsts), LAST_CHARACTER * 2]))


def _on_side(side: Side, find: Finder, stretch: tuple[str, str]) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Each occurrence's unit, and its item."""
    clauses, columns = find(side.index, side.index.verbs.between(*stretch))
    units = side.units[side.index.clauses["document"][clauses]]
    return units[units != OUTSIDE], {name: column[units != OUTSIDE] for name, column in columns.items()}


def _spelled(index: Concordance, name: str, numbers: np.ndarray) -> pa.Array:
    """Two runs number their words differently."""
    if name == "negated":
        return pa.array(numbers)
    spell = {"verb": index.verbs.__getitem__, "relation": index.relations.__getitem__}.get(name, index.noun)
    distinct, places = np.unique(numbers, return_inverse=True)
    return pa.array(map(spell, distinct.tolist()), pa.string()).take(places)


def _numbered(columns: Sequence[np.ndarray]) -> tuple[np.ndarray, np.ndarray]:
    """The first of each distinct row, and each row's number among those."""
    order = np.lexsort(columns)
    is_first = np.any([np.diff(column[order].astype(np.int64), prepend=-1) for column in columns], axis=0)
    numbers = np.empty(len(order), np.int64)
    numbers[order] = np.cumsum(is_first) - 1
    return order[is_first], numbers


def _unit_sizes(side: Side, find: Finder, stretches: Sequence[tuple[str, str]]) -> np.ndarray:
    sizes = np.zeros(side.units.max(initial=0) + 1, np.int64)
    for stretch in stretches:
        units, _ = _on_side(side, find, stretch)
        sizes += np.bincount(units, minlength=len(sizes))
    if np.count_nonzero(sizes) < MIN_DOCUMENTS:
        raise InputError(
            f"The side {side.name!r} has this in {np.count_nonzero(sizes)} of its documents, and a contrast needs "
            f"{MIN_DOCUMENTS}. In plain text, a blank line ends a document."
        )
    return sizes


def _tally(side: Side, sizes: np.ndarray, find: Finder, stretch: tuple[str, str]) -> pa.Table:
    """A row for each item: its words, and its `count`, `documents` and design `effect`."""
    units, columns = _on_side(side, find, stretch)
    firsts, items = _numbered(list(columns.values()))
    clumps = clumps_of(items, units, sizes, len(firsts))
    words = {name: _spelled(side.index, name, column[firsts]) for name, column in columns.items()}
    sums = {"count": clumps.counts, "documents": clumps.documents, "effect": design_effects(clumps, sizes)}
    return pa.table(words | sums)


def _strongest(marks: pa.Table, top: int) -> pa.Table:
    by_words = [(name, "ascending") for name in marks.column_names if name not in STATISTICS]
    return marks.take(pc.select_k_unstable(marks, top, [("z", "descending"), *by_words])) if len(marks) else marks


def _marks(tallies: Sequence[pa.Table], totals: np.ndarray) -> Iterator[pa.Table]:
    """For each side, the items that speak for it against the other."""
    names = tallies[0].column_names[:-3]
    joined = tallies[0].join(tallies[1], names, None, "full outer", "_0", "_1", use_threads=False)

    def of_sides(name: str) -> np.ndarray:
        return np.array([pc.fill_null(joined[f"{name}_{side}"], 0).to_numpy() for side in (0, 1)])

    counts, documents = of_sides("count"), of_sides("documents")
    # A side that lacks an item shows nothing of how it clumps, so the larger effect serves for both.
    gaps, errors = log_odds(counts, totals, of_sides("effect").max(axis=0))
    for own, other, sign in ((0, 1, 1), (1, 0, -1)):
        values = [counts[own], counts[other], documents[own], documents[other]]
        values = [column.astype(np.int64) for column in values]
        values += [sign * gaps, sign * gaps - Z_95 * errors, sign * gaps + Z_95 * errors, sign * gaps / errors]
        table = pa.table({name: joined[name] for name in names} | dict(zip(STATISTICS, values, strict=True)))
        yield table.filter(pc.field("z") > 0)


def contrast(sides: Sequence[Side], find: Finder, top: int) -> tuple[list[str], list[tuple[Any, ...]]]:
    """Its columns and its rows: for each side, the `top` by z."""
    stretches = _stretches(sides)
    sizes = [_unit_sizes(side, find, stretches) for side in sides]
    totals = np.array([each.sum() for each in sizes], float)
    candidates = []
    for stretch in stretches:
        tallies = [_tally(side, own_sizes, find, stretch) for side, own_sizes in zip(sides, sizes, strict=True)]
        candidates.append([_strongest(marks, top) for marks in _marks(tallies, totals)])
    rows = []
    for side, of_side in zip(sides, zip(*candidates, strict=True), strict=True):
        best = _strongest(pa.concat_tables(of_side), top)
        rows += [(side.name, *row.values()) for row in best.to_pylist()]
    return ["side", *best.column_names], rows
