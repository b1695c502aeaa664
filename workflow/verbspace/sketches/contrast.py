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
from verbspace.io.errors import InputError
from verbspace.sketches.sampling import Z_95, clumps_of, design_effects, log_odds
from verbspace.sketches.sides import OUTSIDE, Side

CLAUSES_AT_ONCE = 1 << 20
MIN_DOCUMENTS = 2
STATISTICS = ("count", "other_count", "documents", "other_documents", "log_odds", "low", "high", "z")


class Occurrences(NamedTuple):
    """A clause for each, and its item as columns of numbers. No item is in two batches."""

    clauses: np.ndarray
    columns: dict[str, np.ndarray]


type Finder = Callable[[Concordance], Iterator[Occurrences]]


def triples(index: Concordance) -> Iterator[Occurrences]:
    """Each subject of a clause with each of its objects."""
    batch_of_verb = index.arrays["clauses_starts"][:-1] // CLAUSES_AT_ONCE
    edges = np.flatnonzero(np.diff(batch_of_verb, prepend=-1, append=-1)).tolist()
    for start, end in pairwise(edges):
        arguments = index.arguments[index.arguments_of(range(start, end))]
        subjects, objects = (arguments[arguments["relation"] == role] for role in (SUBJECT, OBJECT))
        left, right = matching_rows(subjects["clause"], objects["clause"])
        clauses = subjects["clause"][left]
        words = {"subject": subjects["noun"][left], "verb": index.verbs_of(clauses), "object": objects["noun"][right]}
        yield Occurrences(clauses, words | {"negated": index.clauses["negated"][clauses]})


def objects_of(verb: str) -> Finder:
    """With or without a preposition."""

    def find(index: Concordance) -> Iterator[Occurrences]:
        arguments = index.arguments[index.arguments_of(index.verbs.equal_to(verb))]
        objects = arguments[arguments["relation"] != SUBJECT]
        yield Occurrences(objects["clause"], {"relation": objects["relation"], "noun": objects["noun"]})

    return find


def roles_of(noun: str) -> Finder:
    def find(index: Concordance) -> Iterator[Occurrences]:
        arguments = index.uses_of(index.nouns_called(noun))
        yield Occurrences(arguments["clause"], {"relation": arguments["relation"], "verb": arguments["verb"]})

    return find


def _on_side(side: Side, find: Finder) -> Iterator[tuple[np.ndarray, dict[str, np.ndarray]]]:
    """Each occurrence's unit, and its item."""
    for clauses, columns in find(side.index):
        units = side.units[side.index.clauses["document"][clauses]]
        yield units[units != OUTSIDE], {name: column[units != OUTSIDE] for name, column in columns.items()}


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


def _tally(side: Side, find: Finder) -> pa.Table:
    """A row for each item: its words, and its `count`, `documents` and design `effect`."""
    sizes = np.zeros(side.units.max(initial=0) + 1, np.int64)
    for units, _ in _on_side(side, find):
        sizes += np.bincount(units, minlength=len(sizes))
    if np.count_nonzero(sizes) < MIN_DOCUMENTS:
        raise InputError(
            f"The side {side.name!r} has this in {np.count_nonzero(sizes)} of its documents, and a contrast needs "
            f"{MIN_DOCUMENTS}. In plain text, a blank line ends a document."
        )
    tables = []
    for units, columns in _on_side(side, find):
        firsts, items = _numbered(list(columns.values()))
        clumps = clumps_of(items, units, sizes, len(firsts))
        words = {name: _spelled(side.index, name, column[firsts]) for name, column in columns.items()}
        sums = {"count": clumps.counts, "documents": clumps.documents, "effect": design_effects(clumps, sizes)}
        tables.append(pa.table(words | sums))
    return pa.concat_tables(tables)


def contrast(sides: Sequence[Side], find: Finder, top: int) -> tuple[list[str], list[tuple[Any, ...]]]:
    """Its columns and its rows: for each side, the `top` by z. Each row speaks for its side against the other."""
    tallies = [_tally(side, find) for side in sides]
    names = tallies[0].column_names[:-3]
    joined = tallies[0].join(tallies[1], names, None, "full outer", "_0", "_1", use_threads=False)

    def of_sides(name: str) -> np.ndarray:
        return np.array([pc.fill_null(joined[f"{name}_{side}"], 0).to_numpy() for side in (0, 1)])

    counts, documents = of_sides("count"), of_sides("documents")
    # A side that lacks an item shows nothing of how it clumps, so the larger effect serves for both.
    gaps, errors = log_odds(counts, counts.sum(axis=1), of_sides("effect").max(axis=0))
    rows = []
    for own, other, sign in ((0, 1, 1), (1, 0, -1)):
        values = [counts[own], counts[other], documents[own], documents[other]]
        values = [column.astype(np.int64) for column in values]
        values += [sign * gaps, sign * gaps - Z_95 * errors, sign * gaps + Z_95 * errors, sign * gaps / errors]
        table = pa.table({name: joined[name] for name in names} | dict(zip(STATISTICS, values, strict=True)))
        marks = table.filter(pc.field("z") > 0)
        best = pc.select_k_unstable(marks, top, [("z", "descending"), *((name, "ascending") for name in names)])
        rows += [(sides[own].name, *row.values()) for row in marks.take(best).to_pylist()]
    return ["side", *names, *STATISTICS], rows
