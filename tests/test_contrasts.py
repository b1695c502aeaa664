"""Contrasts, their intervals, and time."""

import shutil
from math import log, sqrt

import numpy as np
import pyarrow as pa
import pytest

import toy
import verbspace
from verbspace import InputError
from verbspace.sketches import contrast
from verbspace.sketches.periods import Timeline
from verbspace.sketches.sampling import clumps_of, design_effects, log_odds, share_interval

ERAS = "1950..1979", "1980.."


@pytest.fixture(scope="module")
def run(speeches):
    return verbspace.load(speeches)


def test_log_odds_and_the_design_effect_on_paper():
    # The pooled rate is 1/10, so each side gains one hit and nine misses.
    gaps, errors = log_odds(np.array([[19], [1]]), np.array([100, 100]), np.array([1]))
    assert (gaps[0], errors[0]) == pytest.approx((log(20 / 90 * 108 / 2), sqrt(1 / 20 + 1 / 90 + 1 / 2 + 1 / 108)))
    # Two documents of ten, and all ten of the item are in the first.
    sizes = np.array([10, 10])
    clumps = clumps_of(np.repeat([0, 1], 10), np.repeat([0, 1], 10), sizes, 2)
    assert design_effects(clumps, sizes) == pytest.approx([2 * 50 / 5] * 2)
    low, high = share_interval(np.array([0.0]), 100, np.array([10.0]))
    assert (low[0], high[0]) == pytest.approx((0, 1.96**2 / (10 + 1.96**2)))


def test_clumps_alone_seldom_make_a_difference():
    random = np.random.default_rng(0)
    tallies = []
    for _ in range(2):
        counts = random.poisson(random.gamma(0.2, 20, size=(60, 400)))
        units, items = (np.repeat(each.ravel(), counts.ravel()) for each in np.indices(counts.shape))
        clumps = clumps_of(items, units, counts.sum(axis=1), 400)
        tallies.append((clumps.counts, design_effects(clumps, counts.sum(axis=1))))
    counts, effects = map(np.array, zip(*tallies, strict=True))

    def false_alarms(effect):
        gaps, errors = log_odds(counts, counts.sum(axis=1), effect)
        return np.mean(np.abs(gaps) > 1.96 * errors)

    assert false_alarms(effects.max(axis=0)) < 0.06 and false_alarms(np.ones(400)) > 0.5


def test_two_eras_are_their_equation_and_one_speech_marks_neither(run, monkeypatch):
    monkeypatch.setattr(contrast, "CLAUSES_AT_ONCE", 500)
    found = run.contrast(*ERAS, by="year", top=5)
    assert set(found.query("side == @ERAS[0]")["verb"]) <= set(toy.TOPICS["kitchen"][1])
    assert set(found.query("side == @ERAS[1]")["verb"]) <= set(toy.TOPICS["press"][1])

    best = found.iloc[0]
    triples = run.triples(by="year").query("subject != '' and object != ''")
    is_best = (triples[["subject", "verb", "object"]] == best[["subject", "verb", "object"]]).all(axis=1)
    by_year = triples.assign(y=triples["count"] * is_best).groupby("year")[["y", "count"]].sum()
    sides = by_year.loc[:1979], by_year.loc[1980:]
    effects = [1]
    for side in sides:
        if p := side["y"].sum() / side["count"].sum():
            effects.append(30 / 29 * ((side["y"] - p * side["count"]) ** 2).sum() / (side["count"].sum() * p * (1 - p)))
    odds = by_year["count"].sum() / by_year["y"].sum() - 1
    hits = np.array([side["y"].sum() / max(effects) + 1 for side in sides])
    misses = np.array([(side["count"] - side["y"]).sum() / max(effects) + odds for side in sides])
    assert best[["count", "other_count"]].tolist() == [side["y"].sum() for side in sides]
    assert best["log_odds"] == pytest.approx(log(hits[0] / misses[0] / hits[1] * misses[1]))
    assert best["high"] - best["log_odds"] == pytest.approx(1.96 * sqrt((1 / hits + 1 / misses).sum()))

    (gold,) = run.contrast(*ERAS, by="year", top=10_000).query("object == 'gold'").itertuples()
    assert gold.documents == 1 and gold.low < 0


def test_a_verbs_objects_a_nouns_roles_and_a_wider_unit(run):
    late = run.contrast(*ERAS, by="year", verb="handled", top=2).query("side == @ERAS[1] and relation == 'object'")
    assert len(late) and set(late["noun"]) <= set(toy.TOPICS["press"][2])
    assert run.contrast("Green", toy.MARKUP, by="party", noun="bankers").iloc[0]["verb"] == "hoard"
    assert run.contrast(*ERAS, by="year", unit="party")["documents"].max() == 2


def test_two_runs(run, finished, tmp_path, monkeypatch):
    twin = shutil.copytree(run.snapshot.folder, tmp_path / "twin")
    assert run.contrast(twin).empty
    with pytest.raises(InputError, match="in 1 of its documents"):
        run.contrast(verbspace.load(finished))
    monkeypatch.setattr(contrast, "MIN_DOCUMENTS", 1)
    found = run.contrast(finished, top=1000).set_index(["subject", "verb", "object", "negated"]).sort_index()
    both = found.loc[("banker", "own", "firm", True)], found.loc[("chef", "cook", "soup", False)]
    assert both[0][["side", "count", "other_count"]].tolist() == [str(run.snapshot.folder), 60, 0]
    assert toy.text().count("chef cooked the soup") in both[1][["count", "other_count"]].tolist()


def test_senses_over_time(run):
    trends = run.contrast(by="year", verb="handle")
    assert trends["period"].unique().tolist() == [f"{year}..{year + 9}" for year in range(1950, 2010, 10)]
    assert trends.groupby("period")["share"].sum().tolist() == pytest.approx([1] * 6)
    of_books = trends[trends["sense"] == run.sense("handle book")["sense"][0]]
    assert of_books["share"].iloc[3:].min() > of_books["share"].iloc[:3].max()
    assert ((trends["low"] <= trends["share"] + 1e-9) & (trends["share"] <= trends["high"] + 1e-9)).all()


@pytest.mark.parametrize(
    ("values", "periods", "places"),
    [
        ([1999, None, 2001], ["1999", "2000", "2001"], [0, -1, 2]),
        (["2020-01-31", "2020-03-01T10:00", ""], ["2020-01", "2020-02", "2020-03"], [0, 2, -1]),
        (["2020-11-05", "2021-12-01"], ["2020-10..2020-12", "2021-01..2021-03"], [0, 4]),
        (["01/02/1999", "5 May 2000"], ["1999", "2000"], [0, 1]),
        ([0.5, 4.0], ["0.5..1", "1..1.5"], [0, 7]),
    ],
)
def test_periods(values, periods, places):
    names, found = Timeline("when", pa.array(values)).periods()
    assert (names[: len(periods)], found.tolist()) == (periods, places)


def test_a_range_of_dates_includes_its_ends():
    timeline = Timeline("when", pa.array(["2019-12-31", "2020-01-01", "2020-06-30", "2020-07-01"]))
    assert timeline.within("2020..2020-06").tolist() == [False, True, True, False]
    assert timeline.within("..2019").tolist() == [True, False, False, False]
    with pytest.raises(InputError, match="Only the years"):
        Timeline("when", pa.array(["01/02/1999"])).within("1999-02..")


@pytest.mark.parametrize(
    ("sides", "options", "message"),
    [
        (("Green", "Red"), {"by": "party"}, "No document has `party` 'Red'"),
        (("1950..1980", "1980.."), {"by": "year"}, "overlap"),
        (ERAS, {"by": "yeer"}, "Did you mean `year`"),
        ((1950, 1951), {"by": "year"}, "in 1 of its documents"),
        ((), {"by": "party", "verb": "cook"}, "numbers or dates"),
        (ERAS, {}, "takes a column"),
    ],
)
def test_mistakes_are_named(run, sides, options, message):
    with pytest.raises(InputError, match=message):
        run.contrast(*sides, **options)
