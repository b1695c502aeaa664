"""Senses and sketches, against literal versions from the clauses."""

import io
import pickle
from math import log2

import numpy as np
import pandas as pd
import pytest

import toy
import verbspace
from verbspace import InputError
from verbspace.cli import main
from verbspace.senses.clusters import clustered, likeness, nearest_senses
from verbspace.senses.cues import packed
from verbspace.senses.stored import SEED
from worlds import cos, unit


@pytest.fixture(scope="module")
def run(speeches):
    return verbspace.load(speeches)


@pytest.fixture(scope="module")
def arguments(run):
    """A row for each, from the flat clauses."""
    rows = []
    for clause in run.clauses().itertuples():
        for role in ("subject", "object", "indirect_object", "oblique"):
            for filler in filter(None, getattr(clause, role).split("|")):
                preposition, _, noun = filler.rpartition(" ")
                rows.append((clause.verb, preposition or role, noun))
    return pd.DataFrame(rows, columns=["verb", "relation", "noun"])


@pytest.mark.parametrize(("word", "own", "other"), [("cook", "verb", "noun"), ("soup", "noun", "verb")])
def test_counts_and_log_dice_are_their_equation(run, arguments, word, own, other):
    collocates = run.sketch(word).dropna(subset="log_dice")
    assert len(collocates) > 5
    for row in collocates.itertuples():
        in_relation = arguments[(arguments[own] == word) & (arguments["relation"] == row.relation)]
        count = (in_relation[other] == row.word).sum()
        dice = 2 * count / (len(in_relation) + (arguments[other] == row.word).sum())
        assert (row.count, row.log_dice) == (count, pytest.approx(14 + log2(dice)))


def test_a_sketch_on_paper(run):
    # `rely` is always on volunteers, who do nothing else: the highest logDice that there is.
    sketch = run.sketch("Relies").set_index(["relation", "word"])
    assert sketch.loc[("on", "volunteer"), ["count", "log_dice", "share"]].tolist() == [60, 14, 1]
    own = run.sketch("own").set_index(["relation", "word"])
    assert own.loc[("use", "negated"), "share"] == 60 / len(run.clauses(verb="own"))
    assert own.loc["nearest"].index[0] in toy.TOPICS["office"][1]


def test_the_likeness_of_seeds_is_its_equation():
    random = np.random.default_rng(0)
    nouns, substitutes = np.array([unit(row) for row in random.normal(size=(6, 4))]), random.random((6, 5))
    neighbours = np.array([[max(0, a @ b) - (i == j) / 2 for j, b in enumerate(nouns)] for i, a in enumerate(nouns)])
    suits = np.array([unit(row) for row in substitutes])
    found = likeness(np.array([1, 1, 1, 1, 1, 7]), nouns, substitutes)
    for other, penalty in ((1, 0), (5, 0.2)):
        cosines = [cos(rows[0] - rows.mean(0), rows[other] - rows.mean(0)) for rows in (neighbours, suits)]
        assert found[0, other] == pytest.approx(np.mean(cosines) - penalty)


def test_clusters_and_nearest_seeds_on_paper():
    alike = np.eye(5)
    alike[0, 1] = alike[2, 3] = 0.8
    assert clustered(alike, np.array([10, 10, 30, 30, 3])).tolist() == [2, 2, 1, 1, 0]
    seeds = np.array(list(zip(packed(np.array([1, 0]), np.array([0, 0])), [9, 9], [1, 2], strict=True)), SEED)
    nouns = np.array([[0.6, 0.7], [0.6, 0.7], [0.1, 0.1]])
    assert nearest_senses(seeds, np.eye(2), np.array([1, 0, 1]), nouns).tolist() == [1, 2, 0]


def test_a_verb_of_three_topics_has_senses_that_keep_them_apart(run):
    senses = run.senses("handle", top=20)
    assert list(senses.columns[:4]) == ["sense", "role", "noun", "count"]
    objects = senses.query("role == 'object'")
    topic_of = {noun: name for name, (people, _, things) in toy.TOPICS.items() for noun in people + things}
    assert objects["noun"].map(topic_of).groupby(objects["sense"]).nunique().eq(1).all()
    assert objects["sense"].nunique() >= 3 and 0.9 < senses.groupby("sense")["share"].first().sum() <= 1 + 1e-9
    for row in objects.itertuples():
        assert run.sense(("", "handle", row.noun))["sense"].tolist() == [row.sense]
    (of_soup,) = run.sense("The baker handled the soup.").itertuples()
    assert of_soup.paraphrases.split()[0] in toy.TOPICS["kitchen"][1]
    in_sketch = run.sketch("handle", top=20).query("relation == 'object' and word == 'soup'")
    assert in_sketch["sense"].tolist() == [of_soup.sense]


def test_a_particle_verb_is_listed_with_its_base(run):
    senses = run.files.sketcher.senses
    assert senses.index.verbs.equal_to("give_up")
    listed = run.senses("give")
    assert listed.query("role == 'object'")[["verb", "noun", "count"]].values.tolist() == [["give_up", "job", 60]]
    assert run.sense("The baker gave up the job.")["verb"].tolist() == ["give_up"]


def test_a_difference_puts_each_collocate_with_its_word(run, arguments):
    rows = run.sketch("cook", against="handle", top=30).query("relation == 'object'").set_index("word")
    assert rows.loc["book", ["goes_with", "count"]].tolist() == ["handle", 0] and np.isnan(rows.loc["book", "log_dice"])
    assert rows.loc["soup", "goes_with"] != "handle"
    assert rows.loc["soup", "other_count"] == len(
        arguments.query("verb == 'handle' and noun == 'soup' and relation == 'object'")
    )


def test_a_notebook_draws_an_answer_and_a_pipe_gets_a_table(run, speeches, capsys):
    for frame in (run.sketch("cook"), run.senses("cook"), run.sketch("cook", against="handle")):
        assert 'class="verbspace"' in pickle.loads(pickle.dumps(frame))._repr_html_() and "soup" in frame._repr_html_()
        assert type(frame.head()) is pd.DataFrame
    main(["senses", str(speeches), "handle"])
    assert (
        pd.read_csv(io.StringIO(capsys.readouterr().out), sep="\t")["noun"].tolist()
        == run.senses("handle")["noun"].tolist()
    )
    main(["sketch", str(speeches), "rely", "--text"])
    assert "volunteer 60 (14.0)" in capsys.readouterr().out


def test_mistakes_are_named(run):
    with pytest.raises(InputError, match="Near spellings: soup"):
        run.sketch("souup")
    with pytest.raises(InputError, match="No clause has the verb `soup`"):
        run.sketch("cook", against="soup")
    with pytest.raises(InputError, match="the same word"):
        run.sketch("cook", against="cooked")
