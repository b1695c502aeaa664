"""A run that release 0.1.0 stored opens whole.

data/format-1.tar.xz is such a run on `toy.trees`, with the answers that release gave for it.
"""

import json
import re
import shutil
import tarfile
import warnings
from pathlib import Path

import pandas as pd
import pytest

import verbspace
from helpers import snapshot, write
from verbspace.cli import main
from verbspace.runtime import upgrade, upgrade_models


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(Path(__file__).parent / "data/format-1.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "out", json.loads((folder / "answers.json").read_text())


def test_every_other_model_than_the_default_gives_the_scores_that_it_gave(released):
    folder, answers = released
    run = verbspace.load(folder)
    assert [system.model for system in run.models] == list(answers["scores"])
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        for model in answers["scores"].keys() - {"verbspace"}:
            assert run.score(answers["pairs"], model) == pytest.approx(answers["scores"][model], abs=1e-4), model
    assert len(run.results()) == 2 * len(run.models)


@pytest.mark.parametrize("query", ["profile", "export"])
def test_a_command_prints_what_it_printed(released, query, capsys):
    folder, answers = released
    words, printed = answers["commands"][query]
    assert main([query, str(folder), *words]) == 0
    assert capsys.readouterr().out == printed


def test_the_audit_finds_its_files_whole_and_its_code_older(released, capsys):
    assert main(["audit", str(released[0])]) == 1
    about_artifacts = [line for line in capsys.readouterr().out.splitlines() if " input: " not in line]
    assert about_artifacts and all("was made by other code" in line for line in about_artifacts)


@pytest.fixture
def old(released, tmp_path):
    return shutil.copytree(released[0], tmp_path / "old run")


def test_a_query_for_what_the_run_lacks_names_the_upgrade(old):
    run = verbspace.load(old)
    for query in (
        run.clauses,
        lambda: run.examples("cook soup"),
        lambda: run.senses("cook"),
        lambda: run.plausibility("cook soup"),
        lambda: run.paraphrases("cook soup", model="add"),
    ):
        with pytest.raises(verbspace.InputError, match=f"verbspace upgrade '{old}'"):
            query()


def test_an_upgrade_gives_the_new_default_model_and_scores_it(old, released):
    before = verbspace.load(old).results()
    assert upgrade.upgrade(old)
    run = verbspace.load(old)
    assert run.paraphrases("chef cook soup", top=1)["verb"][0] in ("serve", "prepare", "handle")
    assert run.plausibility("chef cook soup in restaurant") > run.plausibility("chef cook soup in library")

    words, printed = released[1]["commands"]["examples"]
    first_example = run.examples(words[0]).iloc[0]
    assert first_example["sentence"] in {line.split("\t")[0] for line in printed.splitlines()}
    assert "soup" in run.senses("cook")["noun"].tolist()

    after = run.results()
    is_default = after["model"] == "verbspace"
    pd.testing.assert_frame_equal(after[~is_default], before[~is_default])
    assert after["value"][is_default].tolist() == pytest.approx(run.compare("add")["first"].tolist())
    in_table = pd.read_csv(old / "results.tsv", sep="\t").query("model == 'verbspace'")["value"]
    assert in_table.tolist() == pytest.approx(after["value"][is_default].tolist(), abs=1e-4)
    assert after["value"][0] != before["value"][0]


def test_an_upgrade_adds_clauses_and_keeps_each_file_that_it_replaces(old, released, capsys):
    before = snapshot(old)
    assert main(["upgrade", str(old)]) == 0
    after = snapshot(old)
    for path in before:
        if before[path] != after[path] and str(path) != ".verbspace/lock":
            assert after["before-upgrade" / path] == before[path], path

    run = verbspace.load(old)
    counted = pd.read_parquet(old / "counts/triples.parquet").set_index(["subject", "verb", "object"])["count"]
    assert run.triples().set_index(["subject", "verb", "object"])["count"].to_dict() == counted.to_dict()
    assert len(run.clauses()) == counted.sum()
    answers = released[1]
    assert run.score(answers["pairs"], "add") == pytest.approx(answers["scores"]["add"], abs=1e-4)

    capsys.readouterr()
    main(["audit", str(old)])
    assert not re.search(
        r"clauses|documents|usage|relations|^changed:|^missing:", capsys.readouterr().out, re.MULTILINE
    )
    assert main(["upgrade", str(old)]) == 0
    assert "up to date" in capsys.readouterr().out and snapshot(old) == after


@pytest.mark.parametrize(
    ("module", "step"), [(upgrade, "clause_table"), (upgrade_models, "score_model"), (upgrade, "write_record")]
)
def test_an_interrupted_upgrade_leaves_a_run_that_opens_and_can_be_run_again(old, released, monkeypatch, module, step):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(module, step, interrupt)
        upgrade.upgrade(old)
    run = verbspace.load(old)
    assert len(run.profile("cook", top=1)) == 2
    with pytest.raises(verbspace.InputError, match="verbspace upgrade"):
        run.clauses()
    killed_midway = write(old / "triples/.text-1.clauses.parquet.7.part", "")
    assert upgrade.upgrade(old) and not killed_midway.exists()
    assert len(verbspace.load(old).clauses(verb="cook"))
    for name in ("config.json", "results.tsv", "scores/ppmi-svd/verbspace.parquet"):
        assert (old / "before-upgrade" / name).read_bytes() == (released[0] / name).read_bytes()
