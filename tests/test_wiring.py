"""The rules as the one statement of the graph."""

import runpy
import shutil

import pytest

import toy
from helpers import PROJECT, command, snakemake, snapshot, write, write_config
from verbspace.io.files import read_record
from verbspace.runtime.fingerprints import DATA_SUFFIXES

NEW_RULE = """

rule count_words:
    input:
        word_counts=artifact("counts/words.parquet"),
    output:
        out="{point}counts/total.txt",
    params:
        **call("verbspace.counts.total:write_total"),
    log:
        "logs/count_words/{point}total.log",
    shell:
        STEP
"""
NEW_FUNCTION = """
from pathlib import Path

from verbspace.counts.vocabulary import token_count


def write_total(word_counts: Path, out: Path) -> None:
    out.write_text(str(token_count(word_counts)))
"""
READER = """
from verbspace.models import Model, inputs


class Total(Model):
    total = inputs.Input(lambda path: int(path.read_text()), "counts/total.txt")

    def compare(self, left, right):
        return [self.total for _ in left]
"""


def test_the_picture_in_the_docs_is_that_of_the_rules():
    drawing = runpy.run_path(str(PROJECT / "docs/draw_rules.py"))
    assert drawing["picture"]() in drawing["PAGE"].read_text(), "redraw it: ./run python docs/draw_rules.py"


def test_the_packages_root_holds_three_modules():
    assert len(list((PROJECT / "workflow/verbspace").glob("*.py"))) <= 3


def test_one_rule_and_one_function_make_an_artifact_that_is_swept_and_audited(tmp_path):
    for name in ("config", "envs", "profiles", "workflow"):
        shutil.copytree(PROJECT / name, tmp_path / "copy" / name)
    shutil.copy(PROJECT / "Snakefile", tmp_path / "copy")
    with (tmp_path / "copy/workflow/rules/counts.smk").open("a") as rules:
        rules.write(NEW_RULE)
    write(tmp_path / "copy/workflow/verbspace/counts/total.py", NEW_FUNCTION)

    write(tmp_path / "reader.py", READER)
    write(tmp_path / "corpus/a.conllu", toy.trees(100))
    half = {"setting": "corpus_fraction", "values": [0.5, 1], "models": ["total"], "vectors": ["none"]}
    config = toy.settings(tmp_path, models=[], shard_words=300, sweeps={"half": half}, sweep_benchmarks=["toy"])
    reader = write(tmp_path / "reader.yaml", "models: {total: {module: 'reader.py:Total'}}")
    command("snakemake", "-s", "copy/Snakefile", "--configfile", write_config(tmp_path, config), reader, cwd=tmp_path)

    totals = {str(path.relative_to(tmp_path / "out")): path.read_text() for path in tmp_path.rglob("total.txt")}
    assert totals.keys() == {"counts/total.txt", "sweeps/corpus_fraction=0.5/counts/total.txt"}
    assert int(totals["counts/total.txt"]) == 600 > int(totals["sweeps/corpus_fraction=0.5/counts/total.txt"])
    listed = {each["path"]: each["rule"] for each in read_record(tmp_path / "out/manifest.json")["artifacts"]}
    assert [listed[path] for path in totals] == ["count_words", "count_words"]


def planned_files(folder, config, target):
    printed = snakemake(folder, config, target, "--dry-run").stdout
    outputs = (line.removeprefix("    output: ") for line in printed.splitlines() if line.startswith("    output: "))
    return {path for line in outputs for path in line.split(", ")}


def test_a_sweep_point_has_its_own_copy_of_just_what_its_setting_reaches(tmp_path):
    write(tmp_path / "corpus/a.conllu", toy.trees(5))
    values = {"prototypes.m": [5, 20], "ppmi.view": ["logical"], "vectors.ppmi-svd.window": [2]}
    models = ["add", "cocomp-add", "factorized-concat"]
    sweeps = {
        f"s{number}": {"setting": setting, "values": swept, "models": models, "vectors": ["ppmi-svd"]}
        for number, (setting, swept) in enumerate(values.items())
    }
    planned = planned_files(tmp_path, toy.settings(tmp_path, sweeps=sweeps), "sweeps.tsv")
    own = {path.removeprefix("sweeps/") for path in planned if path.startswith("sweeps/") and "similar" not in path}
    assert own == {
        "prototypes.m=5/prototypes/ppmi-svd.npz",
        "prototypes.m=5/scores/ppmi-svd/cocomp-add.parquet",
        "ppmi.view=logical/counts/ppmi.npz",
        "ppmi.view=logical/scores/ppmi-svd/factorized-concat.parquet",
        "vectors.ppmi-svd.window=2/vectors/ppmi-svd.npz",
        "vectors.ppmi-svd.window=2/prototypes/ppmi-svd.npz",
        *(f"vectors.ppmi-svd.window=2/scores/ppmi-svd/{model}.parquet" for model in models),
    }


def test_a_sweep_that_reaches_none_of_its_models_is_refused(tmp_path):
    write(tmp_path / "corpus/a.conllu", toy.trees(5))
    flat = {"setting": "prototypes.m", "values": [5, 20], "models": ["add"], "vectors": ["ppmi-svd"]}
    refused = snakemake(tmp_path, toy.settings(tmp_path, sweeps={"flat": flat}), check=False)
    assert refused.returncode and "Sweep `flat`: none of its models" in refused.stderr
    assert "Traceback" not in refused.stderr and not (tmp_path / "out/logs").exists()


@pytest.mark.parametrize(
    "words",
    [
        ["snakemake", "-n", "-s", PROJECT / "Snakefile", "--configfile", "settings.yaml"],
        ["verbspace", "run", "--out", "out", "--configfile", "settings.yaml", "--", "-np"],
    ],
    ids=["snakemake", "verbspace run"],
)
def test_a_first_dry_run_writes_nothing(tmp_path, words):
    work = tmp_path / "work"
    write(work / "corpus/a.conllu", toy.trees(5))
    write(work / "reader.py", READER.replace("counts/total.txt", "counts/words.parquet"))
    write_config(work, toy.settings(work, store="store", models={"total": {"module": "reader.py:Total"}}))
    before = snapshot(work)
    printed = command(*words, cwd=work, env={"XDG_CACHE_HOME": str(tmp_path / "cache")}).stdout
    assert "results_table" in printed
    assert snapshot(work) == before
    assert not (tmp_path / "cache/verbspace").exists()


def test_every_data_file_has_a_module_of_its_name_so_that_an_edit_to_it_is_noticed():
    data_files = [path for path in (PROJECT / "workflow/verbspace").rglob("*") if path.suffix in DATA_SUFFIXES]
    assert data_files and all(path.with_suffix(".py").exists() for path in data_files)
