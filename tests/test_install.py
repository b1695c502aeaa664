"""The installed package, away from the checkout. The environment's libraries stand in for its dependencies."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import version

import pytest
import yaml
from packaging.requirements import Requirement

import toy
from helpers import PROJECT, code_blocks, command, snakemake, write

TUTORIAL = (PROJECT / "docs/your-corpus.md").read_text()


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    folder = tmp_path_factory.mktemp("repository")
    for name in ("config", "envs", "profiles", "workflow"):
        shutil.copytree(PROJECT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("Snakefile", "pyproject.toml", "README.md"):
        shutil.copy(PROJECT / name, folder)
    for words in (
        ["init", "-qb", "main"],
        ["add", "."],
        ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-qm", "Copy"],
    ):
        subprocess.run(["git", *words], cwd=folder, check=True)
    return folder


def install(source, folder):
    command("pip", "install", "--no-deps", "--no-build-isolation", "--no-index", "--target", folder, source)
    return {"PYTHONPATH": str(folder), "PATH": f"{folder / 'bin'}:{sys.prefix}/bin:/usr/bin:/bin"}


def test_the_guide_runs_on_an_installed_wheel(repository, tmp_path):
    command("hatchling", "build", "--target", "wheel", "--directory", tmp_path / "dist", cwd=repository)
    environment = install(next((tmp_path / "dist").glob("*.whl")), tmp_path / "site")
    write(tmp_path / "work/texts/a.txt", toy.text())
    # The guide's own commands, with settings added so that nothing is downloaded.
    settings = yaml.safe_load(code_blocks(TUTORIAL, "yaml")[0]) | {"offline": True, "data_folders": []}
    settings["benchmarks"] |= {"semcor": False, "semcor-heldout": False}
    write(tmp_path / "work/mine.yaml", yaml.safe_dump(settings))
    for name, content in zip(("speeches", "ratings"), code_blocks(TUTORIAL, "csv"), strict=True):
        write(tmp_path / f"work/{name}.csv", content)
    write(tmp_path / "work/query.py", code_blocks(TUTORIAL, "python")[0] + "print(verbspace.__file__)")
    script = "\n".join([*code_blocks(TUTORIAL, "sh"), "python query.py"])
    done = subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path / "work", env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr[-3000:]
    assert code_blocks(TUTORIAL, "text")[0] in done.stdout
    assert (
        "  verbspace senses my-run" in done.stdout
        and re.search(r"^0\.\d{6}$", done.stdout, re.MULTILINE)
        and str(tmp_path / "site") in done.stdout
    )


def test_without_gensim_only_skip_gram_is_refused(tmp_path):
    write(tmp_path / "site/sitecustomize.py", "import sys\nsys.modules['gensim'] = None\n")
    write(tmp_path / "corpus/a.conllu", toy.trees(20))
    hidden = {"PYTHONPATH": str(tmp_path / "site")}
    config = toy.settings(tmp_path, vectors=["ppmi-svd"])
    planned = snakemake(tmp_path, config, "--dry-run", env=hidden).stdout
    assert "score_model" in planned and "score_vectors" not in planned
    refused = snakemake(tmp_path, config | {"vectors": ["skipgram"]}, "--dry-run", env=hidden, check=False)
    assert "conda install -c conda-forge gensim" in refused.stderr


def test_the_package_asks_for_what_pip_can_install_and_for_the_versions_that_are_tested():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text())["project"]
    required = {each.name: each.specifier for each in map(Requirement, project["dependencies"])}
    assert "gensim" not in required and "1.4" not in required["duckdb"]
    assert all(version(name) in allowed for name, allowed in required.items())


def test_a_git_url_installs_and_serves_as_a_module(repository, tmp_path):
    environment = install(f"git+file://{repository}", tmp_path / "site")
    write(tmp_path / "work/treebank.conllu", toy.trees(20))
    write(tmp_path / "work/Snakefile", code_blocks((PROJECT / "docs/install.md").read_text(), "python")[0])
    command("snakemake", "--cores", "2", "triple_count.txt", cwd=tmp_path / "work", env=environment)
    assert int((tmp_path / "work/out/triple_count.txt").read_text()) == len(
        {clause[:3] for clause in toy.clauses(20, 0)}
    )
