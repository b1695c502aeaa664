"""Interrupted and failing runs. VERBSPACE_KILLS=20 makes the kill test as long as that."""

import fcntl
import os
import random
import resource
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

import toy
from helpers import command, snakemake, write, write_config


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    """A corpus, its configuration, and an undisturbed run's seconds and table."""
    folder = tmp_path_factory.mktemp("faults")
    write(folder / "corpus/a.conllu", toy.trees(300))
    write(folder / "corpus/b.txt", toy.text(200))
    config = write_config(folder / "launched", toy.settings(folder, corpus=[str(folder / "corpus")], shard_words=2500))

    def words(out, *options):
        return [
            "verbspace",
            "run",
            "--out",
            str(folder / out),
            "--configfile",
            str(config),
            "--",
            "results.tsv",
            *options,
        ]

    started = time.time()
    command(*words("clean"))
    return folder, words, time.time() - started, (folder / "clean/results.tsv").read_bytes()


@pytest.mark.parametrize("number", range(int(os.environ.get("VERBSPACE_KILLS", 1))))
def test_a_killed_run_resumes_to_the_same_table(clean, number):
    folder, words, seconds, table = clean
    chance, out = random.Random(number), f"killed{number}"
    # The whole process group, as a scheduler would; Snakemake alone; and Ctrl-C.
    stops = [(os.killpg, signal.SIGKILL), (os.kill, signal.SIGKILL), (os.killpg, signal.SIGINT)]
    for send, sign in [stops[number % 2], stops[2]]:
        process = subprocess.Popen(
            [sys.executable, "-m", *words(out)], start_new_session=True, stderr=subprocess.DEVNULL
        )
        time.sleep(chance.uniform(0.1, 0.95 if sign == signal.SIGKILL else 0.3) * seconds)
        with suppress(ProcessLookupError):
            send(process.pid, sign)
        process.wait()
    parses = {path: path.stat().st_mtime_ns for path in (folder / out).glob("store/parses/*/*.parquet")}
    command(*words(out))
    assert (folder / out / "results.tsv").read_bytes() == table
    assert {path: path.stat().st_mtime_ns for path in parses} == parses


def test_a_run_that_cannot_write_says_so_and_resumes(clean):
    folder, words, _, table = clean

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (8000, 8000))

    command(*words("full")[:-1], "parses")
    failed = subprocess.run(
        [sys.executable, "-m", *words("full")], preexec_fn=limit_file_size, capture_output=True, text=True
    )
    assert failed.returncode and "File too large" in failed.stderr
    command(*words("full"))
    assert (folder / "full/results.tsv").read_bytes() == table


def test_a_folder_in_use_is_refused(clean):
    folder, words, _, table = clean
    with (folder / "clean/.verbspace/lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        refused = command(*words("clean", "--forcerun", "results_table"), check=False)
    assert refused.returncode and "in use by another run" in refused.stderr
    assert (folder / "clean/results.tsv").read_bytes() == table


def test_a_cluster_gives_the_same_table(clean):
    folder, _, _, table = clean
    config = toy.settings(folder, output="cluster", shard_words=2500)
    submit = ["--executor", "cluster-generic", "--cluster-generic-submit-cmd", "bash", "--jobs", "4"]
    snakemake(folder, config, "counts/words.parquet")
    snakemake(folder, config, "results.tsv", *submit, "--seconds-between-status-checks", "1")
    assert (folder / "cluster/results.tsv").read_bytes() == table


def test_a_job_that_a_cluster_ends_is_named(clean):
    folder, *_ = clean
    config = toy.settings(folder, output="ended")
    submit = ["--executor", "cluster-generic", "--cluster-generic-submit-cmd", "echo", "--jobs", "1"]
    status = ["--cluster-generic-status-cmd", "echo failed; true", "--seconds-between-status-checks", "1"]
    assert "Error in rule plan_shards" in snakemake(folder, config, "parses", *submit, *status, check=False).stderr


def test_a_failed_rerun_leaves_no_old_table_to_be_mistaken_for_its_own(clean):
    folder, words, _, table = clean
    bad = write(folder / "corpus/bad.txt", b"Caf\xe9")
    failed = command(*words("clean"), check=False)
    bad.unlink()
    assert "bad.txt, line 1: bytes that are not utf-8" in failed.stderr and "Traceback" not in failed.stderr
    assert failed.returncode and not (folder / "clean/results.tsv").exists()
    command(*words("clean"))
    assert (folder / "clean/results.tsv").read_bytes() == table


def test_out_never_overwrites_someone_elses_files(tmp_path):
    mine = write(tmp_path / "out/results.tsv", "mine")
    refused = command("verbspace", "run", write(tmp_path / "a.txt", "Hello."), "--out", mine.parent, check=False)
    assert refused.returncode and "did not write" in refused.stderr and list(mine.parent.iterdir()) == [mine]


@pytest.mark.parametrize(
    ("content", "changes", "cause"),
    [
        (b"Apples and pears. Old red wine.\n", {}, "no verbs with a subject or an object"),
        (b"Fine.\n", {"prototype": {}}, "Unknown config key `prototype`"),
    ],
    ids=["no verbs", "mistyped key"],
)
def test_the_cause_is_on_the_terminal_and_there_is_no_table(tmp_path, content, changes, cause):
    write(tmp_path / "corpus/a.txt", content)
    failed = snakemake(tmp_path, toy.settings(tmp_path, **changes), check=False)
    assert failed.returncode and cause in failed.stderr and "Traceback" not in failed.stderr
    assert not (tmp_path / "out/results.tsv").exists()
