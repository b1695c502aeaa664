"""Senses and sketches laid out for a terminal."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from verbspace.senses.stored import NO_SENSE
from verbspace.sketches.difference import Difference
from verbspace.sketches.sketch import NOUN, Line, SenseSketch, Sketch

WIDTH = 100
MARGIN = 16
# It keeps a word beside its count when a line is wrapped.
TIE = "\N{NO-BREAK SPACE}"


def relation_title(relation: str, word_class: str) -> str:
    """A noun is the `object of` its collocates, and comes after `verb + on`."""
    title = relation.replace("_", " ")
    if word_class != NOUN:
        return title
    return f"{title} of" if relation.endswith(("subject", "object")) else f"verb + {title}"


def _row(heading: str, items: Iterable[str]) -> str:
    text = ", ".join(items)
    first = f"  {heading}".ljust(MARGIN - 1) + " "
    wrapped = textwrap.fill(text, WIDTH, initial_indent=first, subsequent_indent=" " * MARGIN, break_on_hyphens=False)
    return wrapped.replace(TIE, " ")


def _printable(lines: Iterable[str]) -> str:
    """A corpus may hold a terminal's control codes."""
    return "".join(sign if sign.isprintable() or sign == "\n" else " " for sign in "\n".join(lines)) + "\n"


def _senses_lines(senses: Sequence[SenseSketch]) -> Iterator[str]:
    for sense, relations, examples in senses:
        like = f"; like {', '.join(sense.paraphrases)}" if sense.paraphrases else ""
        yield f"{sense.number}. {sense.label} ({sense.share:.0%}{like})"
        for relation, lines in relations.items():
            yield _row(
                relation.replace("_", " "), (f"{line.collocate.word}{TIE}{line.collocate.count}" for line in lines)
            )
        yield from (_row("e.g.", [example.marked()]) for example in examples)
        yield ""
    if (rest := 1 - sum(each.sense.share for each in senses)) >= 0.005:
        yield f"Other uses: {rest:.0%}"


def senses_text(senses: Sequence[SenseSketch]) -> str:
    return _printable(_senses_lines(senses))


def _with_log_dice(line: Line) -> str:
    return f"{line.collocate.word}{TIE}{line.collocate.count}{TIE}({line.collocate.log_dice:.1f})"


def _sketch_lines(sketch: Sketch) -> Iterator[str]:
    word = sketch.word
    uses = ", ".join(f"{len(clauses) / sketch.clause_count:.0%} {use}" for use, clauses in sketch.uses.items())
    yield f"{word.text} ({word.word_class}): {sketch.clause_count:,} clauses; {uses}"
    yield "Each collocate has its count and (logDice)."
    for relation, lines in sketch.relations.items():
        yield f"\n{relation_title(relation, word.word_class)}"
        for sense, of_sense in groupby(lines, lambda line: line.sense):
            yield _row("" if sense == NO_SENSE else f"sense {sense}", map(_with_log_dice, of_sense))
    if sketch.senses:
        yield "\nsenses"
        yield from (f"  {sense.number:2}. {sense.label} ({sense.share:.0%})" for sense in sketch.senses)
    if sketch.nearest:
        yield "\nnearest"
        yield _row("", (neighbour.word for neighbour in sketch.nearest))


def sketch_text(sketch: Sketch) -> str:
    return _printable(_sketch_lines(sketch))


def _difference_lines(words: Sequence[str], word_class: str, rows: Sequence[Difference]) -> Iterator[str]:
    yield f"Each collocate has its counts with {' / '.join(words)}."
    for relation, of_relation in groupby(rows, lambda row: row.relation):
        yield f"\n{relation_title(relation, word_class)}"
        for name, group in groupby(of_relation, lambda row: row.goes_with):
            yield _row(name, (f"{row.word}{TIE}{row.count}/{row.other_count}" for row in group))


def difference_text(words: Sequence[str], word_class: str, rows: Sequence[Difference]) -> str:
    return _printable(_difference_lines(words, word_class, rows))
