"""The best sentences of some clauses, with the verb and its arguments marked."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from verbspace.data.columns import joined_numbers
from verbspace.data.phrases import Phrase
from verbspace.index.concordance import Concordance
from verbspace.index.records import BARE_OBLIQUE, ROLES

# A sentence is a near-duplicate of another if they share this much of all their words.
MAX_OVERLAP = 0.6
# Where one sentence is repeated without end, the search gives up after so many for each that is wanted.
TRIES = 200
VERB = "verb"


class Span(NamedTuple):
    start: int
    end: int
    role: str


class Example(NamedTuple):
    """The first span is the verb's."""

    sentence: str
    spans: list[Span]
    document: int
    line: int

    def pieces(self) -> Iterator[tuple[str, str]]:
        """All of the sentence, each piece with its role or with none."""
        place = 0
        for start, end, role in sorted(self.spans):
            # One word can have two roles.
            if start >= place:
                yield self.sentence[place:start], ""
                yield self.sentence[start:end], role
                place = end
        yield self.sentence[place:], ""

    def shortened(self, length: int) -> Example:
        """Cut around the verb, if it is longer."""
        if len(self.sentence) <= length:
            return self
        first = max(0, min(self.spans[0].start - length // 2, len(self.sentence) - length))
        last = first + length
        before, after = "…" * (first > 0), "…" * (last < len(self.sentence))
        shift = len(before) - first
        spans = [
            Span(start + shift, end + shift, role) for start, end, role in self.spans if first <= start < end <= last
        ]
        return self._replace(sentence=before + self.sentence[first:last] + after, spans=spans)

    def marked(self) -> str:
        """As in: The [man] *drew* his [sword]."""
        return "".join(f"*{text}*" if role == VERB else f"[{text}]" if role else text for text, role in self.pieces())


def best_first(index: Concordance, clauses: np.ndarray) -> np.ndarray:
    return clauses[np.argsort(-index.qualities[clauses], kind="stable")]


def taking_turns(index: Concordance, groups: Sequence[np.ndarray], turns: int) -> np.ndarray:
    """The best clause of each group, then the second best of each, and so on."""
    heads = [best_first(index, clauses)[:turns] for clauses in groups]
    turn_of_clause = joined_numbers(np.arange(len(head)) for head in heads)
    clauses = joined_numbers(heads)
    return clauses[np.lexsort((-index.qualities[clauses], turn_of_clause))]


def distinct_examples(index: Concordance, ranked_clauses: np.ndarray, top: int) -> list[Example]:
    examples: list[Example] = []
    shown_words: list[set[str]] = []
    for clause in ranked_clauses[: TRIES * top]:
        sentence, document, start, end, first, last, *_ = index.scattered["clauses"].item(clause)
        text = index.sentences[sentence]
        words = set(text.lower().split())
        if all(len(words & others) < MAX_OVERLAP * len(words | others) for others in shown_words):
            spans = [Span(start, end, VERB)]
            for _, relation, _, noun_start, noun_end in index.scattered["arguments"][first:last].tolist():
                spans.append(Span(noun_start, noun_end, ROLES[min(relation, BARE_OBLIQUE)]))
            examples.append(Example(text, spans, document, index.scattered["lines"].item(sentence)))
            shown_words.append(words)
            if len(examples) == top:
                break
    return examples


def clauses_with(index: Concordance, phrase: Phrase) -> np.ndarray:
    """Those that have all of the phrase. Its words are as the index has them."""
    verbs = index.verbs.equal_to(phrase.verb)
    span = index.clauses_of(verbs)
    is_match = index.clauses["negated"][span].copy() if phrase.negation else np.ones(span.stop - span.start, bool)
    arguments = index.arguments[index.arguments_of(verbs)]
    wanted = ("subject", phrase.subject), ("object", phrase.object), (phrase.preposition, phrase.oblique)
    for relation, noun in wanted:
        if noun:
            nouns = index.nouns_called(noun)
            number = index.relations.index(relation) if relation in index.relations else -1
            with_noun = arguments[(arguments["noun"] >= nouns.start) & (arguments["noun"] < nouns.stop)]
            has_noun = np.zeros(len(is_match), bool)
            has_noun[with_noun["clause"][with_noun["relation"] == number] - span.start] = True
            is_match &= has_noun
    return span.start + np.flatnonzero(is_match)
