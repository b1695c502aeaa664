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
from verbspace.runtime import upgrade


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with tarfile.open(Path(__file__).parent / "data/format-1.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return folder / "out", json.loads((folder / "answers.json").read_text())


def test_every_model_gives_the_scores_that_it_gave(released):
    folder, answers = released
    run = verbspace.load(folder)
    assert [system.model for system in run.models] == list(answers["scores"])
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        for model, scores in answers["scores"].items():
            assert run.score(answers["pairs"], model) == pytest.approx(scores, abs=1e-4), model
    assert len(run.results()) == 2 * len(run.models)


@pytest.mark.parametrize("query", ["profile", "examples", "paraphrase", "compare", "export"])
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


def test_a_query_for_clauses_names_the_upgrade(old):
    with pytest.raises(verbspace.InputError, match=f"verbspace upgrade '{old}'"):
        verbspace.load(old).clauses()


def test_an_upgrade_adds_clauses_and_changes_nothing_but_the_manifest(old, released, capsys):
    before = snapshot(old)
    assert main(["upgrade", str(old)]) == 0
    after = snapshot(old)
    assert {str(path) for path in before if before[path] != after[path]} <= {"manifest.json", ".verbspace/lock"}

    run = verbspace.load(old)
    counted = pd.read_parquet(old / "counts/triples.parquet").set_index(["subject", "verb", "object"])["count"]
    assert run.triples().set_index(["subject", "verb", "object"])["count"].to_dict() == counted.to_dict()
    assert len(run.clauses()) == counted.sum()
    answers = released[1]
    assert run.score(answers["pairs"], "add") == pytest.approx(answers["scores"]["add"], abs=1e-4)

    capsys.readouterr()
    main(["audit", str(old)])
    assert not re.search(r"clauses|documents|^changed:|^missing:", capsys.readouterr().out, re.MULTILINE)
    assert main(["upgrade", str(old)]) == 0
    assert "up to date" in capsys.readouterr().out and snapshot(old) == after


@pytest.mark.parametrize("step", ["clause_table", "write_record"])
def test_an_interrupted_upgrade_leaves_the_old_run_and_can_be_run_again(old, released, monkeypatch, step):
    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(upgrade, step, interrupt)
        upgrade.upgrade(old)
    run = verbspace.load(old)
    assert len(run.examples("cook soup", top=1)) == 1
    with pytest.raises(verbspace.InputError, match="verbspace upgrade"):
        run.clauses()
    killed_midway = write(old / "triples/.text-1.clauses.parquet.7.part", "")
    assert upgrade.upgrade(old) and not killed_midway.exists()
    assert len(verbspace.load(old).clauses(verb="cook"))
