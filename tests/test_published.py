"""The published benchmarks that have readers of their own, and GAP."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import SHARED, needs_shared, settings_of, write
from verbspace.data.phrases import Phrase
from verbspace.io.downloads import OFFLINE
from verbspace.io.tables import read_notes
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.fetch import fetch_benchmark
from verbspace.scores.metrics import average_precision, coverage, metrics
from verbspace.scores.published import READERS
from verbspace.scores.splits import RESERVED
from verbspace.scores.stsb import clause_of

# Each sentence's targets are marked with their lemma and class.
SENTENCES = [
    "the old/old.J cooks/cook.N have not drawn/draw.V a big/big.J crowd/crowd.N .",
    "she wants/want.V to draw/draw.V his water/water.N bill/bill.N .",
    "the crowd/crowd.N was drawn/draw.V the cart/cart.N .",
    "news/news.N from drawing/draw.V rooms/room.N .",
    "they say/say.V crowds/crowd.N came/come.V .",
]


def coinco_files(folder):
    targets, gold = [], []
    for sentence in SENTENCES:
        tokens = [token.partition("/") for token in sentence.split()]
        text = " ".join(word for word, _, _ in tokens)
        for place, (_, _, entry) in enumerate(tokens):
            if entry:
                gold.append(f"{entry} {len(targets)} :: attract 3;pull in 2;lure 1;")
                targets.append(f"{entry}\t{len(targets)}\t{place}\t{text}")
    candidates = [f"{verb}.V::attract;pull in;lure;sketch;draw" for verb in ("draw", "want", "say", "come")]
    return [write(folder / str(number), "\n".join(lines)) for number, lines in enumerate((targets, gold, candidates))]


def test_coinco_takes_active_verbs_with_a_noun_object_and_single_word_candidates(tmp_path):
    benchmark = READERS["coinco"]("c", coinco_files(tmp_path), None)
    assert list(dict.fromkeys(str(pair.left) for pair in benchmark.pairs)) == ["cook draw crowd", "she draw bill"]
    assert [(pair.right.verb, *pair.ratings) for pair in benchmark.pairs[:3]] == [
        ("attract", 3),
        ("lure", 1),
        ("sketch", 0),
    ]

    # sketch, attract, lure has (3/2 + 4/3) of the best ranking's (3 + 2).
    scores = np.array([0.5, 0.4, 0.9, 0.9, 0.5, np.nan])
    assert metrics(benchmark, scores)["gap"].value() == pytest.approx((17 / 30 + (3 + 4 / 3) / 5) / 2)
    assert coverage(benchmark, np.array([np.nan, np.nan, 1, np.nan, 1, 1])) == (2, 1)


@given(st.lists(st.integers(0, 4), min_size=1, max_size=12).filter(any))
def test_gap_is_kishidas_formula(votes):
    def summed(ranked):
        return sum(sum(ranked[:rank]) / rank for rank, vote in enumerate(ranked, 1) if vote)

    found = average_precision(-np.arange(len(votes)), np.array(votes, float))
    assert found == pytest.approx(summed(votes) / summed(sorted(votes, reverse=True)))


@pytest.mark.parametrize(
    ("sentence", "phrase"),
    [
        ("A tall cook is slicing up some red onions.", Phrase("cook", "slicing_up", "onions", "tall", "red")),
        ("The cat chased a moth.", Phrase("cat", "chased", "moth")),
        (
            "Someone is not cutting bread with a saw",
            Phrase("someone", "cutting", "bread", "", "", "with", "saw", "not"),
        ),
        ("A cook is sleeping.", None),
        ("A cook is slicing a loaf of bread.", None),
        ("A cook is singing and stirring the soup.", None),
        ("Storm floods town", None),
    ],
)
def test_an_sts_sentence_is_one_whole_clause_or_is_left_out(sentence, phrase):
    assert clause_of(sentence) == phrase


def test_dtfit_puts_the_likely_sentence_first(tmp_path):
    rows = ['"The cook stirred the paint can.","Implausible",2,7', '"The cook stirred the soup.","Plausible",6,7']
    file = write(tmp_path / "d", "\n".join(['"Sentence","Plausibility","Score","ItemNum"', *rows]))
    benchmark = READERS["dtfit"]("d", [file], None)
    assert [str(pair.left) for pair in benchmark.pairs] == ["cook stirred soup", "cook stirred paint can"]
    assert benchmark.of_plausibility and metrics(benchmark, np.array([2.0, 1]))["accuracy"].value() == 1


def fetched(name, folder, without=""):
    entry = settings_of().benchmarks[name]
    copies = [SHARED / "benchmarks" / each.file for each in entry.published_files if each.file != without]
    fetch_benchmark([], entry, copies, None, folder / name)
    return Benchmark.read(folder / name)


@needs_shared
def test_the_published_files_give_the_documented_items_and_keep_tuning_apart(tmp_path):
    items = {
        "coinco-dev": 256, "coinco-test": 520, "stsb-svo-tuning": 431, "stsb-svo": 248, "simverb": 2766, "dtfit": 395,
        "sp10k-objects": 1308, "sp10k-subjects": 1308, "sp10k-objects-tuning": 692, "sp10k-subjects-tuning": 692,
    }  # fmt: skip
    benchmarks = {name: fetched(name, tmp_path) for name in items}
    assert {name: len(set(each.column("item"))) for name, each in benchmarks.items()} == items
    verbs = {
        name: {phrase.verb for pair in each.pairs for phrase in pair[2:4]} - {""} for name, each in benchmarks.items()
    }
    assert verbs["simverb"].isdisjoint(RESERVED)
    tuning_verbs = verbs["sp10k-objects-tuning"] | verbs["sp10k-subjects-tuning"]
    assert tuning_verbs.isdisjoint(verbs["sp10k-objects"] | verbs["sp10k-subjects"])


@needs_shared
def test_of_several_files_the_missing_one_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv(OFFLINE, "1")
    assert not fetched("stsb-svo", tmp_path, without="stsb-en-dev.csv").pairs
    assert read_notes(tmp_path / "stsb-svo")["missing"] == "stsb-en-dev.csv"
