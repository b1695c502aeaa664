"""The tables that the models are made from: a batch's arguments, its stream of lemmas, and its counts."""

from collections.abc import Iterator, Mapping

import numpy as np
import pyarrow as pa

from verbspace.data.columns import Words, matching_rows, numbered_values
from verbspace.data.counted import COUNTED, WORD_CLASSES
from verbspace.data.parses import CODED
from verbspace.data.phrases import ROLES
from verbspace.data.views import LOGICAL, VIEWS
from verbspace.data.words import normalised
from verbspace.triples.extraction import Extraction
from verbspace.triples.schemes import Role

ARGUMENTS = pa.schema(
    {
        "sentence": pa.int32(),
        "position": pa.int16(),
        **dict.fromkeys(("verb", "noun", "relation", "preposition", "link"), CODED),
        "pronoun": pa.bool_(),
    }
)
LEMMAS = pa.schema({"sentence": pa.int32(), "word": CODED, "class": CODED})


def _counted(table: str, columns: Mapping[str, Words]) -> pa.Table:
    """Distinct rows with their counts."""
    # A row's ids are the digits of one number, which is made smaller whenever it would overflow.
    numbers = np.zeros(len(next(iter(columns.values())).ids), np.int64)
    limit = 1
    for words in columns.values():
        if limit * len(words.vocabulary) >= 1 << 63:
            numbers = numbered_values(numbers)[0].astype(np.int64)
            limit = len(numbers)
        numbers = numbers * len(words.vocabulary) + words.ids
        limit *= len(words.vocabulary)
    numbers, _ = numbered_values(numbers)
    counts = np.bincount(numbers)
    a_row_of_each = np.zeros_like(counts)
    a_row_of_each[numbers] = np.arange(len(numbers))
    return pa.table({key: columns[key][a_row_of_each].arrow() for key in COUNTED[table]} | {"count": counts})


def argument_table(extraction: Extraction) -> pa.Table:
    arcs = extraction.arcs
    return pa.table(
        {
            "sentence": extraction.tree.sentence[arcs.verb].astype(np.int32),
            "position": (arcs.verb - extraction.tree.sentence_start[arcs.verb] + 1).astype(np.int16),
            "verb": extraction.words[arcs.verb].arrow(),
            "noun": extraction.model_words[arcs.noun].arrow(),
            "relation": extraction.arguments.relation.arrow(),
            "preposition": extraction.words[arcs.preposition].arrow(),
            "link": extraction.arguments.link.arrow(),
            "pronoun": extraction.arguments.is_pronoun,
        }
    )


def lemma_table(extraction: Extraction) -> pa.Table:
    is_kept = ~extraction.classes.among({"punctuation"}) & ~extraction.tree.has(Role.ABSORBED)
    is_kept[extraction.particles] = False
    tokens = np.flatnonzero(is_kept[1:]) + 1
    return pa.table(
        {
            "sentence": extraction.tree.sentence[tokens].astype(np.int32),
            "word": extraction.model_words[tokens].arrow(),
            "class": extraction.classes[tokens].arrow(),
        }
    )


def _words_at(extraction: Extraction, tokens: Mapping[str, np.ndarray]) -> dict[str, Words]:
    return {key: extraction.model_words[column] for key, column in tokens.items()}


def triple_counts(extraction: Extraction) -> pa.Table:
    return _counted("triples", _words_at(extraction, extraction.triples))


def _word_counts(extraction: Extraction) -> pa.Table:
    """There are few enough pairs of a word and a class to count them all."""
    pairs = extraction.model_words.ids * len(WORD_CLASSES) + extraction.classes.ids
    counts = np.bincount(pairs[1:][~extraction.tree.has(Role.ABSORBED)[1:]])
    words, classes = np.divmod(np.flatnonzero(counts), len(WORD_CLASSES))
    columns = {"word": Words(words, extraction.model_words.vocabulary), "class": Words(classes, WORD_CLASSES)}
    return pa.table({key: column.arrow() for key, column in columns.items()} | {"count": counts[counts > 0]})


def _pair_counts(extraction: Extraction, view: str, role: str) -> pa.Table:
    arcs = extraction.arcs_in_role(VIEWS[view], role)
    zeros = np.zeros_like(arcs.verb)
    labels = {"view": Words(zeros, [view]), "role": Words(zeros, [role])}
    return _counted("pairs", labels | _words_at(extraction, {"verb": arcs.verb, "noun": arcs.noun}))


def _adjunct_counts(extraction: Extraction) -> pa.Table:
    obliques = extraction.arcs.where(
        LOGICAL.in_relations({"oblique"}, extraction.arguments) & (extraction.arcs.preposition > 0)
    )
    rows, matches = matching_rows(extraction.triples["verb"], obliques.verb)
    tokens = {slot: column[rows] for slot, column in extraction.triples.items()}
    tokens |= {"preposition": obliques.preposition[matches], "noun": obliques.noun[matches]}
    return _counted("adjuncts", _words_at(extraction, tokens))


def _form_counts(extraction: Extraction) -> pa.Table:
    tokens = np.flatnonzero(extraction.classes.among({"noun", "verb", "modifier"}) & (extraction.particles == 0))
    forms = extraction.tree.form[tokens].compact().lowered(normalised)
    return _counted("forms", {"form": forms, "word": extraction.words[tokens], "class": extraction.classes[tokens]})


def count_tables(extraction: Extraction) -> Iterator[tuple[str, pa.Table]]:
    """Parts of each counted table, under its name."""
    yield "words", _word_counts(extraction)
    yield "triples", triple_counts(extraction)
    for view in VIEWS:
        for role in ROLES:
            yield "pairs", _pair_counts(extraction, view, role)
    yield "adjuncts", _adjunct_counts(extraction)
    yield "forms", _form_counts(extraction)
