"""No stale answer, no lost file and no refusal, in things that people do."""

import os
import pickle
import shutil

import pytest

import toy
import verbspace
from helpers import command, snakemake, snapshot, triples_of, write, write_config
from verbspace import InputError
from verbspace.cli import main
from verbspace.corpus.nltk_data import corpora_folder
from verbspace.corpus.shards import planned_shards
from verbspace.io import folders
from verbspace.io.digests import file_digest
from verbspace.io.tables import read_table, row_count
from verbspace.runtime.records import Records

SWEEP = {"setting": "vectors.ppmi-svd.window", "values": [2], "models": ["add"], "vectors": ["ppmi-svd"]}
ODD_NAME = os.fsdecode(b"caf\xe9.conllu")


def run(folder, *targets, corpus=("texts {2024}",), out="out", check=True, **changes):
    config = write_config(folder, toy.settings(folder, sweep_benchmarks=["toy"]) | changes)
    return command(
        "verbspace", "run", *corpus, "--out", out, "--configfile", config, "--", *targets, cwd=folder, check=check
    )


def triples(out):
    return sum(read_table(out / "counts/triples.parquet")["count"].to_pylist())


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    """Under braces, with a file name that is not UTF-8, two equal files, and a sweep."""
    folder = tmp_path_factory.mktemp("ordinary") / "project {a}"
    write(folder / "texts {2024}/a.txt", toy.text(20))
    write(folder / "texts {2024}" / ODD_NAME, toy.trees(10))
    for copy in ("x", "y"):
        write(folder / "texts {2024}" / copy / "same.conllu", toy.trees(200))
    run(folder, shard_words=1500, sweeps={"window": SWEEP})
    return folder, shutil.copytree(folder, folder.with_name("kept"))


@pytest.fixture
def folder(first_run):
    folder, kept = first_run
    shutil.rmtree(folder)
    return shutil.copytree(kept, folder)


def test_odd_paths_pass_the_audit_and_equal_files_are_both_exported(folder, capsys):
    assert main(["audit", str(folder / "out")]) == 0
    assert main(["export", str(folder / "out")]) == 0
    ids = [line for line in capsys.readouterr().out.splitlines() if line.startswith("# sent_id")]
    assert len(set(ids)) == len(ids) == triples(folder / "out") == 20 + 10 + 2 * 200
    sources = set(verbspace.load(folder / "out").clauses(verb="cook")["path"])
    assert {str(folder / "texts {2024}" / copy / "same.conllu") for copy in "xy"} <= sources
    write(folder / "texts {2024}" / ODD_NAME, toy.trees(11))
    assert "changed input" in command("verbspace", "audit", folder / "out", check=False).stdout


def test_a_copy_without_hidden_files_goes_by_its_own_records(folder):
    shutil.copytree(folder / "out", folder / "copy", ignore=shutil.ignore_patterns(".*"))
    assert "Nothing to be done" in run(folder, "results.tsv", out="copy", shard_words=1500).stderr
    write(folder / "other/a.conllu", toy.trees(77))
    run(folder, "counts/triples.parquet", corpus=["other"], out="copy")
    assert triples(folder / "copy") == 77


def test_a_rerun_mends_what_is_missing_or_changed_and_drops_what_is_outdated(folder):
    out = folder / "out"
    loaded = verbspace.load(out)
    before = loaded.similarity("chef cook soup", "chef serve soup")
    shutil.rmtree(out / "store/parses")
    with pytest.raises(InputError, match="Run the workflow again"):
        loaded.clauses(verb="cook")
    shutil.rmtree(out / ".snakemake")
    write(out / "counts/logical.npz", b"damaged")
    (folder / "texts {2024}" / ODD_NAME).unlink()
    mine = [write(out / name, "mine") for name in ("notes.md", "triples/notes.md", "store/shards/notes.md")]

    run(folder, shard_words=1500)
    assert main(["audit", str(out)]) == 0
    assert len(verbspace.load(out).clauses(verb="cook")) > 20
    assert not (out / "sweeps.tsv").exists() and not (out / "sweeps").exists()
    planned = {shard.name for shard in planned_shards(out / "corpus/shards.parquet")}
    for kept in ("store/shards", "triples"):
        assert {path.name.partition(".")[0] for path in (out / kept).glob("*.parquet")} == planned
    assert all(path.read_text() == "mine" for path in mine)

    assert verbspace.load(out).similarity("chef cook soup", "chef serve soup") != before
    for stale in (loaded, pickle.loads(pickle.dumps(loaded))):
        with pytest.raises(InputError, match="out of date"):
            stale.similarity("chef cook soup", "chef serve soup")


def test_a_store_in_the_users_own_folder_neither_hides_nor_endangers_it(tmp_path):
    write(tmp_path / "texts/a.conllu", toy.trees(30))
    write(tmp_path / "texts/results.md", "")
    for _ in range(2):
        run(tmp_path, "counts/triples.parquet", corpus=["texts"], store="texts")
        assert row_count(tmp_path / "out/corpus/files.parquet") == 2
    assert {path.name for path in (tmp_path / "texts").iterdir()} == {"a.conllu", "results.md", "verbspace-store"}
    before = snapshot(tmp_path / "texts")
    assert "did not write" in run(tmp_path, corpus=["texts"], out="texts", check=False).stderr
    assert snapshot(tmp_path / "texts") == before


def test_the_mark_that_the_first_release_left_in_a_users_folder_is_harmless(tmp_path):
    write(tmp_path / "texts/mine/a.conllu", toy.trees(3))
    write(tmp_path / "texts/mine/shards/text-0.parquet", "not for reading")
    (tmp_path / "texts/mine/.verbspace").mkdir()
    assert sum(triples_of(tmp_path / "texts").values()) == 3
    assert folders.settled_store(tmp_path / "texts/mine") == tmp_path / "texts/mine"
    with pytest.raises(InputError, match="did not write"):
        folders.check_output_folder(tmp_path / "texts/mine")


def test_thousands_of_named_files_and_phrases_with_the_output_among_the_files(tmp_path):
    for number in range(3000):
        write(tmp_path / f"texts/a file with quite a long name, number {number}.conllu", toy.trees(1, number))
    phrases = [f"subject{number} verb{number} object{number}" for number in range(8000)]
    for target in ("counts/triples.parquet", "benchmarks/phrases.parquet"):
        from_glob = sorted((tmp_path / "texts").iterdir())
        run(tmp_path, target, corpus=from_glob, out="texts/out", phrases=phrases)
    assert triples(tmp_path / "texts/out") == 3000
    assert row_count(tmp_path / "texts/out/benchmarks/phrases.parquet") > 8000


def test_a_cache_or_output_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    write(tmp_path / "corpus/a.conllu", toy.trees(3))
    blocked = write(tmp_path / "a file", "")
    monkeypatch.setenv("XDG_CACHE_HOME", str(blocked))
    refused = run(tmp_path, corpus=["corpus"], check=False)
    assert refused.returncode and "XDG_CACHE_HOME" in refused.stderr and "Traceback" not in refused.stderr
    # root may write anywhere, so the answer of a read-only folder is given for it.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(InputError, match="out cannot be written"):
        folders.claim_run_folder(tmp_path / "out")


def test_clean_says_what_it_would_free_and_keeps_what_runs_use(tmp_path, capsys):
    project = tmp_path / "project {a}"
    for name, seed in (("one", 1), ("two", 2)):
        write(project / name / "a.conllu", toy.trees(20, seed))
        run(project, "corpus/shards.parquet", "config.json", corpus=[name], out=f"{name}-run", store="store")
    mine = write(project / "store/shards/mine.parquet", "mine")
    (project / "two-run").rename(project / "moved")

    def clean(*words):
        assert main(["clean", str(project / "store"), *map(str, words)]) == 0
        return capsys.readouterr().out, len(list(project.glob("store/shards/trees-*")))

    assert clean("--keep", project / "moved", "--yes")[1] == 2
    printed, shards = clean()
    assert "one-run" in printed and "3 files would free" in printed and shards == 2
    assert clean("--yes")[1] == 1
    assert mine.exists()
    assert (
        "Nothing to be done"
        in run(project, "corpus/shards.parquet", corpus=["one"], out="one-run", store="store").stderr
    )


def test_a_folder_is_intact_with_snakemakes_mark_in_it_but_not_with_another_text(tmp_path):
    write(tmp_path / "made/a.txt", "One.")
    Records(tmp_path).write(["made"], {}, [])
    write(tmp_path / "made/.snakemake_timestamp", "")
    assert Records(tmp_path).is_intact("made", file_digest)
    write(tmp_path / "made/b.txt", "Two.")
    assert not Records(tmp_path).is_intact("made", file_digest)


@pytest.mark.skipif(not corpora_folder().exists(), reason="needs nltk_data, which the first demo run fetches")
def test_the_demo_corpus_is_made_once(tmp_path):
    snakemake(tmp_path, {"output": "out"}, "corpus/demo")
    assert "Nothing to be done" in snakemake(tmp_path, {"output": "out"}, "corpus/demo").stderr
