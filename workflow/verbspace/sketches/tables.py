"""Senses and sketches as rows."""

from collections.abc import Iterator, Sequence
from math import nan
from typing import Any

from verbspace.index.concordance import Concordance
from verbspace.senses.stored import NO_SENSE, Sense
from verbspace.sketches.sketch import SenseSketch, Sketch

SENSE_COLUMNS = ("sense", "verb", "label", "share", "paraphrases")
SENSES_COLUMNS = ("sense", "role", "noun", "count", *SENSE_COLUMNS[1:], "example")
SKETCH_COLUMNS = ("relation", "sense", "word", "count", "log_dice", "share", "cosine")


def sense_row(index: Concordance, sense: Sense) -> tuple[Any, ...]:
    return sense.number, index.verbs[sense.verb], sense.label, sense.share, " ".join(sense.paraphrases)


def senses_rows(index: Concordance, senses: Sequence[SenseSketch]) -> Iterator[tuple[Any, ...]]:
    """A sense with no noun to list still has a row."""
    for sense, relations, examples in senses:
        number, *described = sense_row(index, sense)
        nouns = [line.collocate[:3] for lines in relations.values() for line in lines]
        for role, noun, count in nouns or [("", "", len(sense.clauses))]:
            yield number, role, noun, count, *described, examples[0].marked()


def sketch_rows(sketch: Sketch) -> Iterator[tuple[Any, ...]]:
    """The collocates, then the relation `use`, and then `nearest`."""
    for relation, lines in sketch.relations.items():
        for collocate, _, sense in lines:
            share = collocate.count / sketch.clause_count
            yield relation, sense, collocate.word, collocate.count, collocate.log_dice, share, nan
    for use, clauses in sketch.uses.items():
        yield "use", NO_SENSE, use, len(clauses), nan, len(clauses) / sketch.clause_count, nan
    for word, frequency, cosine in sketch.nearest:
        yield "nearest", NO_SENSE, word, frequency, nan, nan, cosine
