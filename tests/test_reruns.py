"""Each change reruns just what it affects. Every test starts from the same finished run of a copy of the project."""

import os
import shutil
from collections import Counter

import pytest

import toy
from helpers import PROJECT, command, snapshot, write, write_config
from verbspace.io.tables import read_table

SCORING = {"score_model", "paired_tests", "results_table"}
FROM_VECTORS = SCORING | {"train_vectors", "prototype_spaces", "score_vectors"}
FROM_COUNTS = FROM_VECTORS | {"merge_counts", "pair_matrices", "lexicon"}


class Project:
    def __init__(self, folder):
        self.folder = folder
        self.cores = "2"
        self.environment = {}
        self.config = {"output": "out"}

    def snakemake(self, *words):
        files = [self.folder / "base.yaml", write_config(self.folder, self.config)]
        options = ["-s", "copy/Snakefile", "--cores", self.cores, "--configfile", *files]
        return command("snakemake", *words, *options, cwd=self.folder, env=self.environment)

    def run(self, target="results.tsv"):
        """The rules that ran, with how many jobs each."""
        logs = self.folder / self.config["output"] / "logs"
        before = snapshot(logs)
        self.snakemake(target)
        written = [path for path, state in snapshot(logs).items() if path.suffix and state != before.get(path)]
        return Counter(path.parts[0].removesuffix(".log") for path in written)

    def edit(self, module, old, new):
        path = self.folder / "copy/workflow/verbspace" / module
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def verbs(self):
        counts = read_table(self.folder / "out/counts/words.parquet").to_pylist()
        return sum(row["count"] for row in counts if row["class"] == "verb")


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    """The folder, and a copy of it as the first run left it."""
    folder = tmp_path_factory.mktemp("reruns")
    for name in ("config", "envs", "profiles", "workflow"):
        shutil.copytree(PROJECT / name, folder / "copy" / name)
    shutil.copy(PROJECT / "Snakefile", folder / "copy")
    write(folder / "corpus/a.conllu", toy.trees(300))
    write(folder / "corpus/b.txt", toy.text(200))
    config = toy.settings(folder, models=["cocomp-add"], shard_words=2500, store="shared store")
    write_config(folder, config).rename(folder / "base.yaml")
    assert Project(folder).run()["parse_shard"] == 1
    return folder, shutil.copytree(folder, tmp_path_factory.mktemp("kept") / "reruns")


@pytest.fixture
def project(first_run):
    folder, kept = first_run
    shutil.rmtree(folder)
    shutil.copytree(kept, folder)
    return Project(folder)


def touch_comment_and_cores(project):
    for path in [*(project.folder / "corpus").iterdir(), project.folder / "toy.txt", *project.folder.rglob("*.py")]:
        path.touch()
    project.edit("counts/merge.py", '"""The step', '# A comment.\n"""A step')
    project.cores = "1"


def change_m(project):
    project.config["prototypes"] = {"m": 2}


def change_imported_code(project):
    project.edit("models/baselines/elementwise.py", "def join(", "UNUSED = 1\n\n\ndef join(")


def upgrade_a_library(project):
    write(project.folder / "site/duckdb-99.dist-info/METADATA", "Name: duckdb\nVersion: 99\n")
    project.environment = {"PYTHONPATH": str(project.folder / "site")}


def add_a_file(project):
    write(project.folder / "corpus/c.txt", toy.text(250, seed=5))


def remove_a_file(project):
    (project.folder / "corpus/b.txt").unlink()


def replace_under_an_old_time(project):
    path = project.folder / "corpus/a.conllu"
    status = path.stat()
    path.write_text(path.read_text().replace("chef", "cook"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


CHANGES = [
    (touch_comment_and_cores, set(), 500),
    (change_m, SCORING | {"prototype_spaces"}, 500),
    (change_imported_code, SCORING, 500),
    (upgrade_a_library, FROM_COUNTS, 500),
    (add_a_file, FROM_COUNTS | {"plan_shards", "parse_shard", "extract_triples"}, 750),
    (remove_a_file, FROM_COUNTS | {"plan_shards"}, 300),
    (replace_under_an_old_time, FROM_COUNTS | {"plan_shards", "extract_triples"}, 500),
]


@pytest.mark.parametrize(("change", "rules", "verbs"), CHANGES, ids=[change.__name__ for change, *_ in CHANGES])
def test_a_change_reruns_what_it_affects(project, change, rules, verbs):
    change(project)
    ran = project.run()
    assert set(ran) == rules
    assert ran["parse_shard"] <= 1 and ran["extract_triples"] <= 1
    assert project.verbs() == pytest.approx(verbs, abs=10)


def test_an_edit_to_storage_reparses_nothing_and_one_to_the_parser_does(project):
    for module in ("tables", "arrays", "files", "digests"):
        project.edit(f"io/{module}.py", "\n\n\ndef ", "\nUNUSED = 1\n\n\ndef ")
    assert set(project.run("parses")) == {"plan_shards"}
    project.edit("parse/fast/pipeline.py", "BLOCK_TOKENS = 1500", "BLOCK_TOKENS = 1400")
    assert set(project.run("parses")) == {"parse_shard"}


def test_a_run_on_part_of_a_corpus_shares_its_parses(project):
    project.config = {"output": "part", "corpus": ["corpus/b.txt"]}
    assert set(project.run("counts/words.parquet")) == {"plan_shards", "extract_triples", "merge_counts"}


def test_a_dry_run_sees_a_cleared_store_but_leaves_the_mending_to_a_real_one(project):
    shutil.rmtree(project.folder / "shared store")
    project.environment = {"PYTHONDONTWRITEBYTECODE": "1"}
    write_config(project.folder, project.config)
    before = snapshot(project.folder / "out")
    assert "plan_shards" in project.snakemake("results.tsv", "--dry-run").stdout
    assert snapshot(project.folder / "out") == before
    assert not (project.folder / "shared store").exists()
    assert set(project.run("parses")) == {"plan_shards", "parse_shard"}
