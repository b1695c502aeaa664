"""A run that release 0.1.0 stored opens whole.

data/format-1.tar.xz is such a run on `toy.trees`, with the answers that release gave for it.
"""

import json
import tarfile
import warnings
from pathlib import Path

import pytest

import verbspace
from verbspace.cli import main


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
