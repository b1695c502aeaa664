"""Each change reruns just what it affects. The changes are made in turn, to a copy of the project."""

import os
import shutil

import pytest

import toy
from helpers import PROJECT, command, write, write_config
from verbspace.storage import read_table

SCORING = {"score_model", "results_table"}
FROM_VECTORS = SCORING | {"train_vectors", "prototype_spaces", "score_vectors"}
FROM_COUNTS = FROM_VECTORS | {"merge_counts", "pair_matrices", "lexicon"}


class Project:
    def __init__(self, folder):
        self.folder, self.cores, self.environment = folder, "2", {}
        for name in ("config", "envs", "profiles", "workflow"):
            shutil.copytree(PROJECT / name, folder / "copy" / name)
        shutil.copy(PROJECT / "Snakefile", folder / "copy")
        self.config = toy.settings(folder, models=["cocomp-add"], shard_words=2500, store="shared store")
        write(folder / "corpus/a.conllu", toy.trees(300))
        write(folder / "corpus/b.txt", toy.text(200))

    def run(self, target="results.tsv"):
        """The rules that ran, with how many jobs each."""

        def logs():
            folder = self.folder / self.config["output"] / "logs"
            return {(log.relative_to(folder), log.stat().st_mtime_ns) for log in folder.rglob("*.log")}

        before, settings = logs(), write_config(self.folder, self.config)
        command(
            "snakemake",
            target,
            "-s",
            "copy/Snakefile",
            "--cores",
            self.cores,
            "--configfile",
            settings,
            cwd=self.folder,
            env=self.environment,
        )
        rules = [log.parts[0].removesuffix(".log") for log, _ in logs() - before]
        return {rule: rules.count(rule) for rule in rules}

    def edit(self, module, old, new):
        path = self.folder / "copy/workflow/verbspace" / module
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def verbs(self):
        counts = read_table(self.folder / "out/counts/words.parquet").to_pylist()
        return sum(row["count"] for row in counts if row["class"] == "verb")


def touch_comment_and_cores(project):
    for path in [*(project.folder / "corpus").iterdir(), project.folder / "toy.txt", *project.folder.rglob("*.py")]:
        path.touch()
    project.edit("counts/merge.py", '"""Add up', '# A comment.\n"""Sum up')
    project.cores = "1"


def change_m(project):
    project.cores, project.config["prototypes"] = "2", {"m": 2}


def change_imported_code(project):
    project.edit("models/elementwise.py", 'SLOTS = ("subject"', 'UNUSED = 1\nSLOTS = ("subject"')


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
    (remove_a_file, FROM_COUNTS | {"plan_shards"}, 550),
    (replace_under_an_old_time, FROM_COUNTS | {"plan_shards", "extract_triples"}, 550),
]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    started = Project(tmp_path_factory.mktemp("reruns"))
    assert started.run()["parse_shard"] == 1
    return started


@pytest.mark.parametrize(("change", "rules", "verbs"), CHANGES, ids=[change.__name__ for change, *_ in CHANGES])
def test_a_change_reruns_what_it_affects(project, change, rules, verbs):
    change(project)
    ran = project.run()
    assert set(ran) == rules
    assert ran.get("parse_shard", 1) == ran.get("extract_triples", 1) == 1
    assert project.verbs() == pytest.approx(verbs, abs=10)


def test_a_run_on_part_of_a_corpus_shares_its_parses(project):
    project.config |= {"output": "part", "corpus": ["corpus/c.txt"]}
    assert set(project.run("counts/words.parquet")) == {"plan_shards", "extract_triples", "merge_counts"}
