"""The index against the stored clauses, and the examples that it gives."""

from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import toy
import verbspace
from helpers import conllu, snakemake, write
from verbspace.cli import main
from verbspace.data.phrases import Phrase
from verbspace.index import placing
from verbspace.index.concordance import Concordance
from verbspace.index.examples import Example, Span, best_first, clauses_with, distinct_examples, taking_turns
from verbspace.index.placing import Buckets, ScatteredTable
from verbspace.index.quality import sentence_penalties
from verbspace.index.records import CLAUSE
from verbspace.io.arrays import write_arrays


@pytest.fixture(scope="module")
def run(speeches):
    return verbspace.load(speeches)


@given(st.lists(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=1), min_size=1))
def test_buckets_are_a_stable_sort(batches):
    keys, widths = np.concatenate(batches).T
    buckets = Buckets(np.bincount(keys, widths).astype(int))
    places = np.concatenate([buckets.places(*np.array(batch).T) for batch in batches])
    assert places.tolist() == [
        widths[keys < key].sum() + widths[:row][keys[:row] == key].sum() for row, key in enumerate(keys)
    ]


def test_groups_take_turns_with_their_best_clauses():
    index = SimpleNamespace(qualities=np.array([7, 9, 8, 1, 3, 5]))
    groups = [np.array([0, 1, 2]), np.array([3, 4]), np.array([5])]
    assert taking_turns(index, groups, turns=2).tolist() == [1, 5, 4, 2, 3]


@given(st.integers(0, 30), st.integers(1, 4))
def test_rows_that_come_in_any_order_are_stored_in_their_places(tmp_path_factory, size, shards):
    folder = tmp_path_factory.mktemp("scattered")
    rows = np.zeros(size, CLAUSE)
    rows["sentence"], rows["modal"] = np.arange(size), np.arange(size) % 2
    with patch.object(placing, "BLOCK_ROWS", 7):
        table = ScatteredTable(folder / "rows", CLAUSE, size)
        for places in np.array_split(np.random.default_rng(size).permutation(size), shards):
            table.put(places, rows[places])
        write_arrays(folder / "rows.npz", {"rows": table.blocks()})
    assert np.load(folder / "rows.npz")["rows"].tolist() == rows.tolist()


def test_the_index_has_every_clause_with_its_sentence_marks_and_metadata(run):
    index, documents = run.files.index, run.files.documents
    expected = run.clauses().sort_values("verb", kind="stable")
    found = [distinct_examples(index, np.array([clause]), 1)[0] for clause in range(len(index.clauses))]
    assert [each.sentence for each in found] == expected["text"].tolist()
    assert [each.spans[0].start for each in found] == expected["verb_start"].tolist()
    assert [documents.metadata(each.document)[0] for each in found] == expected["year"].tolist()
    assert index.clauses["negated"].tolist() == expected["negated"].tolist()
    with_soup = index.uses_of(index.nouns_called("soup"))
    assert len(with_soup) > 100
    listed = run.clauses(noun="soup")
    assert [index.verbs[verb] for verb in with_soup["verb"]] == listed["verb"].tolist()
    assert with_soup["negated"].tolist() == listed["negated"].tolist()
    assert (index.verbs_of(with_soup["clause"]) == with_soup["verb"]).all()


def test_an_example_is_marked_and_has_its_metadata(run, speeches, capsys):
    (example,) = run.examples("company rely on volunteer").to_dict("records")
    assert example["marked"] == "The [company] *relies* on [volunteers]."
    assert (example["year"], example["party"], example["meta_source"], example["line"]) == (
        1950,
        "Green",
        "=radio 1950",
        2,
    )
    main(["examples", str(speeches), "rely"])
    assert "\t'=radio 1950" in capsys.readouterr().out
    assert run.examples("banker not own firm")["sentence"].tolist() == ["The banker did not own the firm."]


def penalty(text, classes="DET NOUN VERB DET NOUN ADP DET NOUN PUNCT"):
    forms = text.split()
    upos = (classes.split() * 20)[: len(forms) - 1] + classes.split()[-1:]
    parses = pa.table({"sentence": [0] * len(forms), "lemma": forms, "upos": upos})
    common = {"the", "chef", "cooks", "soup", "in", "kitchen", "and", "."}
    return sentence_penalties(parses, pa.array([text]), common)[0]


def test_whole_short_and_plain_sentences_are_best():
    assert penalty("The chef cooks the soup in the kitchen .") == 0
    assert penalty("the chef cooks the soup in the kitchen .") == 30
    assert penalty("The chef cooks the bisque in the kitchen .") == 4
    assert penalty("The chef cooks the soup .") == 2 * 4
    assert penalty("The chef cooks the (soup) in the kitchen .") == 4 + 15
    assert penalty("The chef cooks" + " the soup and" * 5 + " soup .", "NOUN") == 4


def test_a_long_sentence_is_cut_around_its_verb():
    example = Example("a" * 50 + " dog bit man " + "z" * 50, [Span(55, 58, "verb"), Span(0, 50, "subject")], 0, 1)
    assert example.shortened(16).marked() == "…aaa dog *bit* man …"


def test_the_best_example_comes_first_and_shards_change_nothing(tmp_path):
    def tree(first, last):
        subject = f"{first}/the/DET/DT/2/det chef//NOUN/NN/3/nsubj"
        return f"{subject} cooks/cook/VERB/VBZ/0/root {last}//NOUN/NN/3/obj .//PUNCT/./3/punct"

    write(
        tmp_path / "corpus/a.conllu",
        conllu(tree("some", "rice"), tree("The", "rice"), tree("The", "rice")) + toy.trees(60),
    )
    snakemake(tmp_path, toy.settings(tmp_path, shard_words=100), "index/clauses.npz")
    assert len(list(tmp_path.glob("out/triples/*.clauses.parquet"))) > 1
    index = Concordance(tmp_path / "out/index/clauses.npz")
    ranked = best_first(index, clauses_with(index, Phrase("chef", "cook", "rice")))
    assert [index.sentences[number] for number in index.clauses["sentence"][ranked]][::2] == [
        "The chef cooks rice .",
        "some chef cooks rice .",
    ]
    assert len(distinct_examples(index, ranked, 3)) == 1
    assert len(index.clauses) == 63 and len(index.arrays["documents"]) == 1
