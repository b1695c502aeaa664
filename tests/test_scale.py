"""What keeps a large corpus in bounded memory and linear time gives the plain answers."""

import numpy as np
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from verbspace.data.columns import Words, sorted_rows, sorted_words
from verbspace.data.matrices import Transitive
from verbspace.data.words import MAX_SEARCHES, StoredWords, to_array
from verbspace.models.tensors import implicit_tuples

WORDS = st.text("abé東", max_size=3)


@given(st.lists(st.lists(WORDS), max_size=6))
def test_the_words_of_many_batches_are_numbered_in_order(batches):
    columns = [pa.chunked_array([batch], pa.string()) for batch in batches]
    expected = sorted({word for batch in batches for word in batch})
    vocabulary = sorted_words(columns)
    assert vocabulary.to_pylist() == expected
    for batch, column in zip(batches, columns, strict=True):
        assert sorted_rows(Words.of(column), vocabulary).tolist() == list(map(expected.index, batch))


@given(st.lists(WORDS, unique=True), st.text("abé東\n\udc80", max_size=3))
def test_a_word_has_one_row_whether_it_is_searched_for_or_looked_up(words, wanted):
    stored = StoredWords(to_array(words))
    rows = {stored.row(wanted) for _ in range(MAX_SEARCHES + 1)}
    assert rows == {words.index(wanted) if wanted in words else None}


def test_the_implicit_tensor_thins_a_large_corpus_evenly(monkeypatch):
    arrays = {"verbs": to_array(["cook"]), "nouns": to_array(["chef", "soup"]), "starts": np.array([0, 2])}
    triples = Transitive(
        arrays | {"subjects": np.array([0, 1]), "objects": np.array([1, 0]), "counts": np.array([30, 10])}
    )
    assert np.bincount(implicit_tuples.triple_tuples(triples)[1][:, 0]).tolist() == [30, 10]
    monkeypatch.setattr(implicit_tuples, "MAX_TRIPLES", 20)
    assert np.bincount(implicit_tuples.triple_tuples(triples)[1][:, 0]).tolist() == [15, 5]
