"""Whole clauses, plausibility, completions and all-pairs tests, on the finished run."""

import io
import json

import numpy as np
import pandas as pd
import pytest

import toy
import verbspace
from helpers import write
from verbspace import InputError
from verbspace.cli import main
from verbspace.models import Phrase
from verbspace.scores.significance import family_wise

PLAIN = "chef cook soup"
OTHERS = ["chef cook soup in restaurant", "chef cook soup in library", "chef not cook soup", "soup cook chef"]


@pytest.fixture(scope="module")
def run(finished):
    return verbspace.load(finished)


@pytest.fixture
def table(capsys, finished):
    def printed(name, *words):
        assert main([name, str(finished), *map(str, words)]) == 0
        return pd.read_csv(io.StringIO(capsys.readouterr().out), sep="\t")

    return printed


def test_an_oblique_a_negation_and_the_order_of_the_roles_each_change_the_score(run):
    assert run.score([(PLAIN, other) for other in OTHERS]).max() < 0.95
    assert run.similarity(*OTHERS[:2]) < 0.98
    assert run.similarity("chef cook in restaurant", "chef cook in library") < 0.6


def test_every_way_to_give_a_whole_clause_reads_alike(run, table, tmp_path):
    typed = "chef not cook soup in restaurant"
    expected = run.similarity(typed, OTHERS[1])
    slots = Phrase("chef", "cook", "soup", preposition="in", oblique="restaurant", negation=True)
    for same in (slots, "The chefs didn't cook the soup in the restaurant."):
        assert run.similarity(same, OTHERS[1]) == pytest.approx(expected)
    header = "subject1 verb1 object1 preposition1 oblique1 negation1 subject2 verb2 object2 preposition2 oblique2"
    file = write(tmp_path / "pairs", f"{header}\nchef cook soup in restaurant TRUE {OTHERS[1]}\n".replace(" ", ","))
    scored = table("score", file)
    assert scored["score"][0] == pytest.approx(expected, abs=1e-6) and scored["negation1"][0] == "not"
    with pytest.raises(InputError, match="both a preposition and"):
        run.similarity(slots._replace(preposition=""), PLAIN)
    with pytest.raises(InputError, match="A negation is"):
        run.similarity(slots._replace(negation="no"), PLAIN)


def test_a_model_of_three_words_says_what_it_leaves_out(run):
    with pytest.warns(UserWarning, match="leaves out negations"):
        assert run.similarity(PLAIN, "chef not cook soup in library", "add") == pytest.approx(1)


def test_examples_have_the_oblique_and_the_negation(run):
    assert run.examples(OTHERS[0])["sentence"].str.contains("restaurant").all() and len(run.examples(OTHERS[0]))
    assert run.examples(OTHERS[1]).empty and run.examples(OTHERS[2]).empty


def test_the_factors_of_an_explanation_multiply_to_the_score(run):
    pair = OTHERS[0], "baker not serve cake"
    factors = run.explain(*pair).query("part == 'factor'")["value"]
    assert factors.prod() == pytest.approx(run.similarity(*pair)) and factors.is_monotonic_increasing


def test_a_list_gets_each_roles_part_and_a_gap_for_what_cannot_be_rated(run):
    with pytest.warns(UserWarning, match="zebra"):
        rated = run.plausibility([*OTHERS[:2], ("banker", "cook", "soup"), "chef cook zebra"])
    assert rated["plausibility"][0] == pytest.approx(run.plausibility(OTHERS[0]))
    parts = rated[["subject", "object", "oblique", "together"]]
    np.testing.assert_allclose(parts.sum(axis=1, skipna=False), rated["plausibility"])
    assert (parts.iloc[0] > parts.iloc[1]).tolist() == [False, False, True, True]
    assert rated["subject"][2] < rated["subject"][0] and rated["oblique"][2] == 0
    assert rated["phrase"][2] == "banker cook soup" and np.isnan(rated["plausibility"][3])
    assert run.plausibility(["chef", "cook", "soup"]) == run.plausibility(PLAIN)
    assert run.plausibility([]).empty
    with pytest.warns(UserWarning, match="Not a preposition of the corpus: inn"):
        run.plausibility([Phrase("chef", "cook", preposition="inn", oblique="restaurant")])


@pytest.mark.parametrize(
    "content",
    [
        "chef cook soup\n\nThe banker cooked the soup.\n",
        '"chef cook soup",\r\n"banker cook soup",\r\n',
        "Stimuli\nitem;Sentence\n1;chef cook soup\n2;The banker cooked the soup.\n",
        "subject verb object\nchef cook soup\nbanker cook soup\n",
        "subject,verb,object\nchef,cook,soup.\nｂａｎｋｅｒ,cook,soup\n",
    ],
)
def test_a_file_of_phrases(run, table, tmp_path, content):
    rated = table("plausibility", write(tmp_path / "my stimuli.txt", content))
    assert rated["read_as"].tolist() == [PLAIN, "banker cook soup"]
    assert rated["plausibility"][0] == pytest.approx(run.plausibility(PLAIN), abs=1e-4)


def test_a_phrase_is_no_header_and_a_bad_line_is_named(run, tmp_path):
    with pytest.warns(UserWarning, match="sentence"):
        assert len(run.plausibility(write(tmp_path / "a", "editor review sentence\nchef cook soup\n"))) == 2
    with pytest.raises(InputError, match=r"b, line 2: a table needs a header"):
        run.plausibility(write(tmp_path / "b", "chef cook soup\n7\tchef cook cake\n"))


def test_one_phrase_prints_a_number_unless_its_parts_are_asked_for(finished, table, capsys):
    main(["plausibility", str(finished), PLAIN])
    number = float(capsys.readouterr().out)
    assert table("plausibility", PLAIN, "--parts")["plausibility"].tolist() == [number]
    main(["plausibility", str(finished), PLAIN, "--json"])
    assert json.loads(capsys.readouterr().out)[0]["oblique"] == 0


@pytest.mark.parametrize(
    ("phrase", "likeliest"),
    [
        ("chef cook ?", toy.TOPICS["kitchen"][2]),
        ("? publish book", toy.TOPICS["press"][0]),
        ("banker ? firm", toy.TOPICS["office"][1]),
        ("chef cook soup in ?", ["restaurant"]),
        ("The chef cooked the ? in the restaurant.", toy.TOPICS["kitchen"][2]),
    ],
)
def test_a_gap_is_filled_from_both_ends(table, phrase, likeliest):
    ends = dict(list(table("complete", phrase, "--top", 2).groupby("end")))
    assert ends["likeliest"]["word"].iloc[0] in likeliest and ends["likeliest"]["seen"].iloc[0] > 0
    assert ends["least likely"]["plausibility"].max() < ends["likeliest"]["plausibility"].min()
    assert not set(ends["least likely"]["word"]) & set(likeliest)


def test_fillers_that_the_verb_has_had_come_first(run):
    likeliest = run.complete("banker cook ?", top=20).query("end == 'likeliest'")
    is_unseen = likeliest["seen"] == 0
    assert is_unseen.is_monotonic_increasing
    assert likeliest[is_unseen]["plausibility"].max() > likeliest[~is_unseen]["plausibility"].min()


def test_a_fillers_counts_are_the_corpuss(run):
    best = run.complete("chef cook ?").iloc[0]
    assert best["seen"] == run.triples(verb="cook").query("object == @best.word")["count"].sum()
    assert best["frequency"] == toy.text().count(f" {best['word']} ")
    assert best["plausibility"] == pytest.approx(run.plausibility(f"chef cook {best['word']}"))
    with pytest.raises(InputError, match="needs one"):
        run.complete(PLAIN)


def test_compare_names_its_sides_and_with_no_second_gives_all_pairs(run, table):
    single = run.compare("add", benchmark="toy")
    assert single.iloc[0, :4].tolist() == ["verbspace", "ppmi-svd", "add", "ppmi-svd"]
    every = run.compare(benchmark="toy")
    assert len(every) == len(run.models) * (len(run.models) - 1)
    assert (every["p_corrected"] >= every["p"]).all() and (every["p_corrected"] > every["p"]).any()
    same = every.query("model == 'verbspace' and against_model == 'add'").reset_index(drop=True)
    pd.testing.assert_frame_equal(same[single.columns], single)
    of_one = table("compare", "--model", "add", "--benchmark", "toy")
    assert set(of_one["model"]) == {"add"} and len(of_one) == 2 * (len(run.models) - 1)


def test_the_correction_is_sidaks_for_independent_tests_and_none_for_copies():
    noise = np.random.default_rng(0).normal(size=(10, 20_000))
    observed = np.full(10, 1.96)
    plain = [0.0] * 10
    assert family_wise(observed, noise + 1.96, plain) == pytest.approx(1 - 0.95**10, abs=0.02)
    assert family_wise(observed, np.tile(noise[0], (10, 1)) + 1.96, plain) == pytest.approx(0.05, abs=0.01)
