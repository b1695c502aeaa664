"""Contrasts between two parts of a run, between two runs, and over time. Each gives its columns and its rows."""

from collections.abc import Sequence
from typing import Any

from verbspace.io.errors import InputError
from verbspace.queries.folder import RunFolder
from verbspace.queries.lookup import known_word
from verbspace.sketches.contrast import Finder, contrast, objects_of, roles_of, triples
from verbspace.sketches.periods import Timeline
from verbspace.sketches.sides import Side, sampling_units, two_sides
from verbspace.sketches.sketch import NOUN, VERB
from verbspace.sketches.trends import Trend, trends

type Answer = tuple[Sequence[str], Sequence[Sequence[Any]]]


def _finder(run: RunFolder, verb: str | None, noun: str | None) -> Finder:
    if verb:
        return objects_of(known_word(run, verb, VERB).text)
    return roles_of(known_word(run, noun, NOUN).text) if noun else triples


def of_parts(
    run: RunFolder, by: str, values: list[str], verb: str | None, noun: str | None, unit: str | None, top: int
) -> Answer:
    return contrast(two_sides(run.index, run.documents, by, values, unit), _finder(run, verb, noun), top)


def of_runs(runs: Sequence[RunFolder], verb: str | None, noun: str | None, unit: str | None, top: int) -> Answer:
    """Each side is named after its folder."""
    if runs[0].folder.samefile(runs[1].folder):
        raise InputError(f"Both sides are {runs[0].folder}")
    names = [run.folder.name for run in runs]
    if names[0] == names[1]:
        names = [str(run.folder) for run in runs]
    sides = [Side(name, run.index, sampling_units(run.documents, unit)) for name, run in zip(names, runs, strict=True)]
    return contrast(sides, _finder(runs[0], verb, noun), top)


def over_time(run: RunFolder, by: str, verb: str, unit: str | None) -> Answer:
    periods = Timeline(by, run.documents.column(by)).periods()
    senses = run.sketcher.senses.entry(known_word(run, verb, VERB).numbers[0])
    return Trend._fields, list(trends(run.index, senses, periods, sampling_units(run.documents, unit)))
