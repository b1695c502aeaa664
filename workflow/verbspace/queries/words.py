"""The queries about how a corpus uses a word. Each imports just what it needs, so that it starts quickly."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from verbspace.data.words import without_mark
from verbspace.io.errors import InputError
from verbspace.queries.loaded import Drawing, LoadedRun
from verbspace.queries.profile import TypicalNoun, typical_nouns
from verbspace.queries.snapshot import query
from verbspace.triples.reading import Typed

EXAMPLE_COLUMNS = ("sentence", "source", "line", "marked")


def _drawing(text: Callable[..., str], macro: str, *content: object) -> Drawing:
    def html() -> str:
        from verbspace.explorer.words import for_notebook

        return for_notebook(macro, *content)

    return Drawing(partial(text, *content), html)


class WordQueries[Table](LoadedRun[Table]):
    @query
    def profile(self, verb: str, top: int = 10) -> Table:
        """A verb's typical subjects and objects, with count and PPMI."""
        lemma = self.files.reader.known_lemmas((None, verb, None)).verb
        return self._table(TypicalNoun._fields, typical_nouns(self.files.pair_counts, lemma, top))

    @query
    def examples(self, phrase: Typed, top: int = 10) -> Table:
        """The best sentences that have the phrase in its logical roles, with their file, line and metadata."""
        from verbspace.index.examples import best_first, clauses_with, distinct_examples
        from verbspace.queries.lookup import indexed_phrase

        index, documents = self.files.index, self.files.documents
        clauses = clauses_with(index, indexed_phrase(self.files, phrase))
        rows = [
            (
                each.sentence,
                str(documents.path(each.document)),
                each.line,
                each.marked(),
                *documents.metadata(each.document),
            )
            for each in distinct_examples(index, best_first(index, clauses), top)
        ]
        return self._table([*EXAMPLE_COLUMNS, *documents.names_beside(EXAMPLE_COLUMNS)], rows)

    @query
    def senses(self, verb: str, top: int = 5) -> Table:
        """A verb's senses and then its particle verbs, each with its `top` nouns in each role."""
        from verbspace.queries.lookup import known_word
        from verbspace.sketches.tables import SENSES_COLUMNS, senses_rows
        from verbspace.sketches.text import senses_text

        sketcher = self.files.sketcher
        (number,) = known_word(self.files, verb, "verb").numbers
        senses = [sketcher.of_sense(sense, top) for sense in sketcher.senses.entry(number)]
        return self._table(
            SENSES_COLUMNS, senses_rows(sketcher.index, senses), _drawing(senses_text, "sense_cards", senses)
        )

    @query
    def sense(self, phrase: Typed) -> Table:
        """The sense that a phrase or a sentence has, as `senses` numbers it. No row if it is like none."""
        from verbspace.queries.lookup import known_word
        from verbspace.senses.assigning import entry_sense
        from verbspace.sketches.tables import SENSE_COLUMNS, sense_row

        sketcher = self.files.sketcher
        (lemmas,) = self.files.lexicon.lemmatised(self.files.reader.read([phrase]))
        (verb,) = known_word(self.files, without_mark(lemmas.verb), "verb").numbers
        sense = entry_sense(sketcher.senses, sketcher.usage.words, verb, lemmas)
        return self._table(SENSE_COLUMNS, [sense_row(sketcher.index, sense)] if sense else [])

    @query
    def sketch(self, word: str, against: str | None = None, top: int = 10, word_class: str | None = None) -> Table:
        """A verb's or a noun's collocates in each relation, its uses and its nearest words; or how two words differ."""
        from verbspace.queries.lookup import known_word
        from verbspace.sketches.difference import Difference, differences
        from verbspace.sketches.tables import SKETCH_COLUMNS, sketch_rows
        from verbspace.sketches.text import difference_text, sketch_text

        sketcher = self.files.sketcher
        first = known_word(self.files, word, word_class)
        if against is None:
            sketch = sketcher.sketch(first, top)
            return self._table(SKETCH_COLUMNS, sketch_rows(sketch), _drawing(sketch_text, "whole_sketch", sketch))
        second = known_word(self.files, against, first.word_class)
        if first.text == second.text:
            raise InputError(f"`{word}` and `{against}` are the same word")
        sides = {each.text: sketcher.collocations(each) for each in (first, second)}
        rows = differences(sides, top)
        drawing = _drawing(difference_text, "difference", list(sides), first.word_class, rows)
        return self._table(Difference._fields, rows, drawing)

    @query
    def contrast(
        self,
        *sides: str | float | Path | LoadedRun[Any],
        by: str | None = None,
        verb: str | None = None,
        noun: str | None = None,
        unit: str | None = None,
        top: int = 10,
    ) -> Table:
        """The triples, a `verb`'s objects or a `noun`'s roles that mark each of two sides.

        The sides are two values or ranges of the column `by`, or this run and one other. With no sides, it gives
        the `verb`'s senses over the time in `by`. Documents that share a value of the column `unit` count as one.
        """
        from verbspace.queries import contrasts

        if verb and noun:
            raise InputError("A contrast is of a verb or of a noun, not of both")
        if by and len(sides) == 2:
            return self._table(*contrasts.of_parts(self.files, by, list(map(str, sides)), verb, noun, unit, top))
        if by and verb and not sides:
            return self._table(*contrasts.over_time(self.files, by, verb, unit))
        if not by and len(sides) == 1 and isinstance(sides[0], str | Path | LoadedRun):
            return self._table(*contrasts.of_runs([self.files, self._files_of(sides[0])], verb, noun, unit, top))
        raise InputError(
            "A contrast takes a column (--by) and two of its values; or another run; "
            "or, for senses over time, a column and a verb"
        )
