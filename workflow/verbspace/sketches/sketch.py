"""All that is shown of one word, whether as a table, as text or as a page."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from verbspace.data.columns import ranges
from verbspace.data.space import WordVectors
from verbspace.data.words import Spelling, without_mark
from verbspace.index.concordance import Concordance
from verbspace.index.examples import Example, best_first, distinct_examples
from verbspace.index.records import USES
from verbspace.models.own.usage import Usage
from verbspace.senses.naming import MIN_NEIGHBOUR_COUNT, frequent_verbs
from verbspace.senses.stored import NO_SENSE, Sense, Senses
from verbspace.sketches.collocates import Collocate, Collocations

VERB = "verb"
NOUN = "noun"
PREPOSITIONS = 3
PREPOSITIONS_OF_SENSE = 1
NEAREST = 10
# The nearest nouns are sought among these.
FREQUENT_NOUNS = 8000
EXAMPLES_OF_SENSE = 2


class Word(NamedTuple):
    """`numbers` are those that it has in the index, among the verbs or among the nouns."""

    text: str
    word_class: str
    numbers: range


class Line(NamedTuple):
    """A collocate with its clauses, and the sense that most of them have."""

    collocate: Collocate
    clauses: np.ndarray
    sense: int


class SenseSketch(NamedTuple):
    sense: Sense
    relations: dict[str, list[Line]]
    examples: list[Example]


class Neighbour(NamedTuple):
    word: str
    frequency: int
    cosine: float


class Sketch(NamedTuple):
    """In each relation the lines are grouped by sense, and the strongest group comes first."""

    word: Word
    clause_count: int
    uses: dict[str, np.ndarray]
    senses: list[Sense]
    relations: dict[str, list[Line]]
    nearest: list[Neighbour]


def indexed_word(index: Concordance, lemma: str, word_class: str) -> Word:
    """It has no numbers if no clause has it."""
    text = without_mark(lemma)
    return Word(text, word_class, index.verbs.equal_to(text) if word_class == VERB else index.nouns_called(text))


def word_frequency(index: Concordance, word: Word) -> int:
    starts = index.arrays["clauses_starts" if word.word_class == VERB else "by_noun_starts"]
    return int(starts[word.numbers.stop] - starts[word.numbers.start])


def _distinct(clauses: np.ndarray) -> np.ndarray:
    """A noun can have two roles in one clause. `np.unique` takes several times as long."""
    in_order = np.sort(clauses)
    return in_order[np.diff(in_order, prepend=-1) > 0]


def _grouped(lines: list[Line]) -> list[Line]:
    senses = list(dict.fromkeys(line.sense for line in lines))
    return sorted(lines, key=lambda line: senses.index(line.sense))


class Sketcher:
    def __init__(self, index: Concordance, senses: Senses, usage: Usage, spelling: Spelling) -> None:
        self.index = index
        self.senses = senses
        self.usage = usage
        self.spelling = spelling

    def collocations(self, word: Word) -> Collocations:
        index = self.index
        if word.word_class == VERB:
            return Collocations(index, index.arguments[index.arguments_of(word.numbers)], NOUN)
        return Collocations(index, index.uses_of(word.numbers), VERB)

    def _lines(self, collocations: Collocations, top: int, of_one_sense: bool) -> dict[str, list[Line]]:
        """A sense has few clauses, where logDice alone would list accidents."""
        relations = collocations.main_relations(PREPOSITIONS_OF_SENSE if of_one_sense else PREPOSITIONS)
        best = [each for relation in relations for each in collocations.best(relation, top, of_one_sense)]
        lines: dict[str, list[Line]] = {}
        for collocate, clauses in zip(best, collocations.clauses(best), strict=True):
            is_of_verb = collocations.field == NOUN
            sense = int(np.bincount(self.senses.of_clauses[clauses]).argmax()) if is_of_verb else NO_SENSE
            lines.setdefault(collocate.relation, []).append(Line(collocate, clauses, sense))
        return lines

    @cached_property
    def _frequent_verbs(self) -> WordVectors:
        return frequent_verbs(self.index, self.usage, self.spelling.mark)

    @cached_property
    def _frequent_nouns(self) -> WordVectors:
        nouns = self.usage.common_nouns("object", FREQUENT_NOUNS, MIN_NEIGHBOUR_COUNT)
        return WordVectors(nouns, self.usage.words.of(nouns))

    def nearest(self, word: Word) -> list[Neighbour]:
        if word.word_class == VERB:
            others = self._frequent_verbs
            (vector,) = self.usage.verbs.of([word.text + self.spelling.mark])
        else:
            others = self._frequent_nouns
            (vector,) = self.usage.words.of([self.index.head(word.numbers[0])])
        rows, cosines = others.nearest(vector, NEAREST + 1)
        neighbours = []
        for lemma, cosine in zip(others.index.at(rows), cosines.tolist(), strict=True):
            other = indexed_word(self.index, lemma, word.word_class)
            if cosine > 0 and other.text != word.text:
                neighbours.append(Neighbour(other.text, word_frequency(self.index, other), cosine))
        return neighbours[:NEAREST]

    def sketch(self, word: Word, top: int) -> Sketch:
        collocations = self.collocations(word)
        if word.word_class == VERB:
            span = self.index.clauses_of(word.numbers)
            records = self.index.clauses[span]
            clauses = np.arange(span.start, span.stop)
        else:
            records = collocations.arguments
            clauses = records["clause"]
        uses = {use: _distinct(clauses[records[use]]) for use in USES}
        senses = self.senses.entry(word.numbers[0]) if word.word_class == VERB else []
        lines = self._lines(collocations, top, of_one_sense=False)
        relations = {name: _grouped(of_relation) for name, of_relation in lines.items()}
        return Sketch(word, len(_distinct(clauses)), uses, senses, relations, self.nearest(word))

    def of_sense(self, sense: Sense, top: int) -> SenseSketch:
        """Its examples are those of its strongest collocates, since any other clause may be there by mistake."""
        index = self.index
        arguments = index.arguments[ranges(index.clauses["first"][sense.clauses], index.clauses["last"][sense.clauses])]
        relations = self._lines(Collocations(index, arguments, NOUN), top, of_one_sense=True)
        named = sense.label.replace(",", "").split()
        typical = [line.clauses for lines in relations.values() for line in lines if line.collocate.word in named]
        ranked = best_first(index, np.concatenate(typical) if typical else sense.clauses)
        return SenseSketch(sense, relations, distinct_examples(index, ranked, EXAMPLES_OF_SENSE))
