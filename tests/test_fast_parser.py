import pydoc_data.topics
import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc

from verbspace import InputError
from verbspace.parse import spacy_parser
from verbspace.parse.fast import export, pipeline

TRICKY = [
    "What did she say he wanted to buy?",
    "A hearing is scheduled on the issue today, and a man came in who nobody knew.",
    "Don't y'all think Mr. O'Neil's gonna pay $3.50/lb (e.g. in the U.S.)... or 20km away? :-) Let's see!",
    "Mail a.b@example.org or see https://example.org/a?b=1, cannot—won't—\"can't\".",
    "There's a naïve café-owner in 東京; the agent's X marks the root of 1990s' co-operation.",
    "Hi",
]
# Python's own manual is real prose that every installation has.
MANUAL = [
    " ".join(part.split())[:1500].strip()
    for topic in pydoc_data.topics.topics.values()
    for part in re.split(r"\n\s*\n", topic)
]
TEXTS = TRICKY + [text for text in dict.fromkeys(MANUAL) if len(text) > 200][:250]


@pytest.fixture(scope="module")
def fast():
    parser = spacy_parser.load_pipeline("en_core_web_sm", fast=True)
    assert isinstance(parser, pipeline.FastParser)
    return parser


@pytest.fixture(scope="module")
def stock():
    return spacy_parser.load_pipeline("en_core_web_sm", fast=False)


def rows(parser, texts):
    """Without the features, which the fast parser does not give."""
    tokens = parser.parse(pa.array(texts))
    return list(zip(*(column.tolist() for column in tokens[1:-1]), strict=True))


def test_it_agrees_with_stock_spacy(fast, stock):
    ours, theirs = rows(fast, TEXTS), rows(stock, TEXTS)
    assert len(ours) == len(theirs) > 10_000
    assert np.mean([a == b for a, b in zip(ours, theirs, strict=True)]) >= 0.999
    assert rows(fast, TRICKY) == rows(stock, TRICKY)


@pytest.mark.parametrize("pos", ["NOUN", "VERB", "ADJ"])
def test_where_two_stems_are_words_the_lemma_is_spacys(fast, stock, pos):
    words, _, rules = fast.lemmatizer.tables[pos]
    inflected = {(word.removesuffix(stem) + end, word) for word in words for end, stem in rules if word.endswith(stem)}
    stem_counts = Counter(form for form, _ in inflected)
    forms = sorted(form for form, count in stem_counts.items() if count > 1)
    theirs = stock.nlp.get_pipe("lemmatizer")(Doc(stock.nlp.vocab, forms, pos=[pos] * len(forms)))
    assert len(forms) > 20
    assert [fast.lemmatizer.lemma(form, pos, is_base_form=False) for form in forms] == [each.lemma_ for each in theirs]


def test_crossing_arcs_are_restored(fast):
    heads = fast.parse(pa.array(TRICKY[:2])).head
    arcs = [sorted((token, token + offset)) for token, offset in enumerate(heads)]
    assert any(a < c < b < d for a, b in arcs for c, d in arcs)


@given(
    st.lists(
        st.sampled_from([*"a(.,'-\"$5/é:)", "can", "n't", "Mr", "km", "US", "e.g", "'s", "...", "http://"]),
        min_size=1,
        max_size=7,
    )
)
def test_any_chunk_is_split_as_spacy_splits_it(fast, stock, pieces):
    chunk = "".join(pieces)
    assert [form for form, _ in fast.splitter.split(chunk)] == [token.text for token in stock.nlp.tokenizer(chunk)]


def test_a_texts_vectors_do_not_depend_on_its_neighbours(fast):
    def vectors(texts):
        lexemes, space, bounds = fast.tokenizer.tokenize(pa.array(texts))
        fast._describe_new_lexemes()
        found, slots = pipeline.encode(
            fast._embed(2 * lexemes + space), bounds, fast.embedded, fast.windows, fast.encoder
        )
        return [found[slot : slot + size].tobytes() for slot, size in zip(slots, np.diff(bounds), strict=False)]

    together = vectors(TEXTS[:20])
    fast._forget_words()
    assert [vectors([text])[0] for text in reversed(TEXTS[:20])][::-1] == together


def test_full_caches_are_emptied_and_parses_stay_the_same(fast, monkeypatch):
    expected = rows(fast, TEXTS)
    monkeypatch.setattr(pipeline, "MAX_TYPES", 1200)
    monkeypatch.setattr(pipeline, "MAX_CHUNKS", 500)
    assert [row for start in range(0, len(TEXTS), 50) for row in rows(fast, TEXTS[start : start + 50])] == expected
    assert fast.types_held <= 1200 and len(fast.tokenizer.chunk_ids) < 1500


def test_another_architecture_is_noticed(stock):
    assert export.differences(stock.nlp) == []
    assert export.differences(spacy.blank("en"))
    changed = spacy.load("en_core_web_sm", exclude=["ner"])
    changed.get_pipe("attribute_ruler").add([[{"SHAPE": "xx"}]], {"LEMMA": "x"})
    assert "SHAPE" in export.differences(changed)[0]


def test_a_missing_model_names_the_command_that_installs_it():
    with pytest.raises(InputError, match="python -m spacy download xx_missing"):
        spacy_parser.load_pipeline("xx_missing", fast=True)
