"""The papers' tables, through the workflow, on a corpus small enough to check."""

import csv
import importlib
from collections import defaultdict

import numpy as np
import pytest
from scipy.stats import spearmanr

import toy
import verbspace
from helpers import PROJECT, settings_of, snakemake, write
from verbspace.data.space import WordVectors
from verbspace.experiments import claims, overview
from verbspace.experiments.published import published
from verbspace.report.findings import findings
from verbspace.report.grid import short
from verbspace.runtime.overlays import Overlay
from verbspace.settings.root import System


def own_copy(path):
    return {"enabled": True, "path": str(path), "file": None, "sha256": None, "builtin": None}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("experiments")
    write(folder / "corpus/a.conllu", toy.trees(750))
    write(folder / "corpus/b.conllu", toy.trees(750, seed=1))
    config = toy.settings(folder, papers=True, sweep_benchmarks=["gs2011"], shard_words=4000)
    config["benchmarks"] |= {
        "toy": {"path": str(folder / "toy.txt"), "enabled": False},
        "gs2011": own_copy(toy.landmarks(folder)),
    }
    config["vectors"] = {"ppmi-svd": {"dimensions": 12, "enabled": False}, "skipgram": {"dimensions": 12, "sample": 0}}
    config["vectors"]["skipgram-centred"] = True
    config["models"] = dict.fromkeys(settings_of().models, False) | {"factorized-concat": True}
    for model in ("add-bare", "cocomp-add", "verb-only", "w2v-all"):
        config["models"][model] = {"enabled": True, "vectors": ["skipgram"]}
    curve = {"models": ["factorized-concat"], "vectors": ["skipgram", "skipgram-centred"]}
    config["sweeps"] = {
        "m": {"setting": "prototypes.m", "values": [10, 50], "models": ["cocomp-add"], "vectors": ["skipgram"]},
        "seeds": {"setting": "options.seed", "values": [1, 2], "models": ["c-nlm"], "vectors": ["skipgram"]},
        "curve": {"setting": "corpus_fraction", "values": [0.5, 1], **curve},
    }
    snakemake(folder, config)
    return folder / "out"


@pytest.fixture
def score_tables(monkeypatch):
    monkeypatch.syspath_prepend(PROJECT / "benchmarks")
    return importlib.import_module("score_tables")


def table(out, name):
    return list(csv.DictReader((out / f"{name}.tsv").read_text().splitlines(), delimiter="\t"))


def measured(out, model, metric="rho_individual"):
    rows = table(out, "results")
    return next(
        row["value"] for row in rows if (row["model"], row["benchmark"], row["metric"]) == (model, "gs2011", metric)
    )


def test_table_4_has_the_runs_scores_and_keeps_published_ones_apart(out):
    rows = table(out, "papers/tsubaki-table4")
    assert [(row["model"], row["value"]) for row in rows] == [
        (name, measured(out, name)) for name in ("add-bare", "cocomp-add")
    ]
    # The paper has no skip-gram.
    assert {row["published"] for row in rows} == {"not available"}


def test_table_5_has_every_treatment_and_two_of_them_are_known_models(out):
    rows = {(row["subject"], row["verb"], row["object"]): row["value"] for row in table(out, "papers/tsubaki-table5")}
    assert len(rows) == 3**3 - 1
    assert rows["plain", "projected", "projected"] == measured(out, "cocomp-add")
    assert rows["plain", "plain", "plain"] == measured(out, "add-bare")
    assert rows["absent", "plain", "absent"] == measured(out, "verb-only")


def test_table_1_starts_from_the_cosine_of_the_two_verbs(out):
    words = verbspace.load(out).keyed_vectors()
    rows = table(out, "papers/tsubaki-table1")
    assert len(rows) == 27
    for row in rows:
        assert float(row["skipgram_before"]) == pytest.approx(words.similarity(row["verb"], row["landmark"]), abs=1e-4)
    assert any(row["skipgram_after"] != row["skipgram_before"] for row in rows)


def test_a_claim_is_the_paired_difference_of_its_two_systems(out):
    rows = {row["claim"]: row for row in table(out, "papers/claims")}
    assert set(rows) == {
        "Projection beats addition",
        "The gain comes from the verb",
        "Syntax beats w2v-all",
    }
    row = rows["Projection beats addition"]
    assert (row["first"], row["second"]) == (measured(out, "cocomp-add"), measured(out, "add-bare"))
    assert row["verdict"] == claims.verdict(float(row["low"]), float(row["high"]), alike=False)


def test_the_tables_by_verb_by_seed_and_of_the_raters(out):
    # The toy benchmark has one verb, so its score is the whole score.
    by_verb = {row["model"]: row["handle"] for row in table(out, "papers/per-verb")}
    assert by_verb["cocomp-add"] == measured(out, "cocomp-add", "rho_averaged")

    swept = [row["value"] for row in table(out, "sweeps") if (row["sweep"], row["metric"]) == ("seeds", "rho_averaged")]
    seeds = table(out, "papers/seeds")[0]
    assert (seeds["seeds"], [seeds["least"], seeds["most"]]) == ("2", sorted(swept, key=float))

    ratings = defaultdict(list)
    for line in (out.parent / "senses.txt").read_text().splitlines()[1:]:
        ratings[line.split()[0]].append(int(line.split()[-1]))
    (ceiling,) = table(out, "papers/ceilings")
    assert float(ceiling["one_rater_against_the_rest"]) == pytest.approx(spearmanr(*ratings.values())[0], abs=1e-4)
    assert ceiling["published_agreement"] == "0.62"


def test_the_page_has_every_table_and_says_which_are_empty(out):
    page = (out / "papers/papers.md").read_text()
    assert page.count("\n## ") == len(list(out.glob("papers/*.tsv"))) == 13
    assert "The other systems\n\nThis run lacks" in page
    assert (out / "papers/tsubaki-figure5.png").read_bytes().startswith(b"\x89PNG")


def test_the_page_opens_with_the_picture_and_what_the_runs_own_scores_say(out):
    rows = {(row["model"], row["vectors"]): row for row in table(out, "papers/overview")}
    plain, centred = (rows["factorized-concat", vectors] for vectors in ("skipgram", "skipgram-centred"))
    assert plain["value"] == measured(out, "factorized-concat", "rho_averaged")
    assert float(centred["gap"]) == pytest.approx(float(centred["value"]) - 0.601, abs=1e-3)
    _, picture, sentences, *_ = (out / "papers/papers.md").read_text().split("\n\n")
    assert "overview.png" in picture and (out / "papers/overview.png").read_bytes().startswith(b"\x89PNG")
    assert f"{short(float(centred['value']))} on `skipgram-centred`" in sentences and "NLM" not in sentences


def test_the_docs_tables_have_the_runs_scores_and_replace_only_their_own_lines(out, score_tables):
    run = score_tables.Measured(out)
    tables = {name: make(run) for name, make in score_tables.reproduction_tables.TABLES.items()}
    assert all(len(row) == len(rows[0]) for rows in tables.values() for row in rows)
    old = "| A |\n|---|\n| 1 |\n"
    page = score_tables.with_tables(f"Before\n\n<!-- scores: tsubaki -->\n{old}\nAfter\n\n{old}", tables)
    assert page.startswith("Before\n\n<!-- scores: tsubaki -->\n| Model | NLM | SDS | Skip-gram | *Published* |\n|---|")
    assert f"| `cocomp-add` |  |  | {short(float(measured(out, 'cocomp-add')))} [" in page
    assert page.endswith(f"|\n\nAfter\n\n{old}") and page.count(old) == 1
    assert score_tables.with_tables(page, tables) == score_tables.with_tables(page, {}) == page


def test_each_of_the_docs_tables_has_one_mark(out, score_tables):
    pages = "".join(page.read_text() for page in score_tables.PAGES)
    marks = [found["name"] for found in score_tables.MARKED_TABLE.finditer(pages)]
    run = score_tables.Measured(out)
    run.files.settings = run.files.settings.model_copy(update={"tuning": True})
    assert sorted(marks) == sorted(score_tables.table_makers(run, run))


def test_the_findings_count_verdicts_and_name_the_best_reading():
    def claim(name, reading, verdict, first):
        numbers = {"first": first, "second": 0.25, "difference": first - 0.25, "low": 0.01, "high": 0.2}
        return {"claim": name, "case": "nlm", "reading": reading, "verdict": verdict, **numbers}

    rows = [
        claim("Projection beats addition", "bare", "undecided", 0.3),
        claim("Projection beats addition", "pair-bare", "reproduced", 0.4),
        claim("Projection beats addition", "composed", "undecided", np.nan),
        claim("Retraining helps (C-NLM)", "bare", "not reproduced", 0.2),
    ]
    projection, retraining = findings(rows, [], [])
    assert "1 of 2 readings" in projection and "phrase's own, against a bare landmark, scores .400" in projection
    assert "0 of 1 cases" in retraining


def test_the_learning_curve_centres_each_points_own_vectors(out):
    rows = [row for row in table(out, "papers/learning-curve") if row["vectors"] == "skipgram"]
    assert float(rows[0]["million_words"]) < float(rows[1]["million_words"])
    assert rows[1]["value"] == measured(out, "factorized-concat", "rho_averaged")
    point = out / "sweeps/corpus_fraction=0.5/vectors"
    plain, centred = (WordVectors.read(point / f"{name}.npz").matrix for name in ("skipgram", "skipgram-centred"))
    np.testing.assert_allclose(centred, plain - plain.mean(0), atol=1e-5)


def test_the_readings_of_w2v_all_start_with_the_runs_own(out):
    rows = table(out, "papers/w2v-all")
    assert len(rows) == 12 and rows[0]["gs2011"] == measured(out, "w2v-all", "rho_averaged")
    assert len({row["gs2011"] for row in rows}) > 1


def test_the_papers_overlay_has_every_system_that_a_claim_needs():
    settings = settings_of(Overlay.read(PROJECT / "config/papers.yaml").content)
    scored = {("", system) for system in settings.systems} | {(row.point, row.system) for row in settings.sweep_rows}
    for case in claims.cases():
        for side in map(claims.Side.parse, (case.first, case.second)):
            assert (side.point, side.system) in scored
    for panel in overview.PANELS:
        for name, stands_for in panel["systems"].items():
            assert System.parse(name) in settings.systems
            assert any(
                published(System.parse(stands_for or name), each, panel["metric"]) for each in panel["benchmarks"]
            )


@pytest.mark.parametrize(
    ("alike", "bounds"),
    [(False, [(0.01, 0.2), (-0.01, 0.2), (-0.2, -0.01)]), (True, [(-0.04, 0.04), (0.01, 0.2), (0.06, 0.2)])],
)
def test_verdicts(alike, bounds):
    assert [claims.verdict(low, high, alike) for low, high in bounds] == ["reproduced", "undecided", "not reproduced"]
