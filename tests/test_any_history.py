"""Whatever a user has done before, a rerun gives what a fresh run gives.

VERBSPACE_HISTORIES=12 VERBSPACE_STEPS=30 make this a long test. With -s it prints each step.
"""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, precondition, rule, run_state_machine_as_test

import toy
from helpers import command, write, write_config
from verbspace.audit import check
from verbspace.io.folders import is_run_folder
from verbspace.runtime.fingerprints import Fingerprints

HISTORIES = int(os.environ.get("VERBSPACE_HISTORIES", 1))
STEPS = int(os.environ.get("VERBSPACE_STEPS", 5))

SWEEP = {"setting": "vectors.ppmi-svd.window", "values": [2], "models": ["add"], "vectors": ["ppmi-svd"]}
CHANGES = [
    {"resamples": 30},
    {"resamples": 50},
    {"shard_words": 700},
    {"shard_words": 5000},
    {"corpus_fraction": 0.6},
    {"corpus_fraction": 1},
    {"words": {"spelling": {"soup": "broth"}}},
    {"words": {"split_classes": True}},
    {"models": ["add"]},
    {"models": ["verb-only"]},
    {"sweeps": {"window": SWEEP}},
    {"sweeps": {}},
]
seeds = st.integers(0, 5)
choices = st.integers(0, 10_000)


def run_words(out):
    return ["verbspace", "run", "--out", out, "--configfile", "settings.yaml"]


def visible(folder):
    return {path.name for path in folder.glob("[!.]*") if path.is_file()}


def stored(run):
    return {path.relative_to(run) for path in run.glob("store/*/**/*.parquet")}


class History(RuleBasedStateMachine):
    def __init__(self, folder, kept):
        super().__init__()
        shutil.rmtree(folder)
        self.folder = shutil.copytree(kept, folder)
        self.out = folder / "out"
        self.config = toy.settings(folder, sweep_benchmarks=["toy"])
        self.names_used = 0
        self.has_lost_records = False
        self.is_checked = True

    def did(self, what):
        print("step:", what)
        self.is_checked = False

    def corpus_file(self, choice):
        files = sorted((self.folder / "corpus").iterdir())
        return files[choice % len(files)]

    def new_name(self, suffix):
        self.names_used += 1
        return self.folder / "corpus" / f"new{self.names_used}{suffix}"

    @staticmethod
    def content(path, seed):
        return toy.text(100, seed) if path.suffix == ".txt" else toy.trees(150, seed)

    @rule(choice=choices, seed=seeds, keeps_time=st.booleans())
    def edit_a_file(self, choice, seed, keeps_time):
        path = self.corpus_file(choice)
        status = path.stat()
        write(path, self.content(path, seed))
        if keeps_time:
            os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
        self.did(f"edit {path.name}")

    @rule(suffix=st.sampled_from([".conllu", ".txt"]), seed=seeds)
    def add_a_file(self, suffix, seed):
        path = self.new_name(suffix)
        write(path, self.content(path, seed))
        self.did(f"add {path.name}")

    @rule(choice=choices)
    def rename_a_file(self, choice):
        path = self.corpus_file(choice)
        path.rename(self.new_name(path.suffix))
        self.did(f"rename {path.name}")

    @precondition(lambda self: len(list((self.folder / "corpus").iterdir())) > 1)
    @rule(choice=choices)
    def remove_a_file(self, choice):
        path = self.corpus_file(choice)
        path.unlink()
        self.did(f"remove {path.name}")

    @rule(change=st.sampled_from(CHANGES))
    def change_a_setting(self, change):
        self.config |= change
        write_config(self.folder, self.config)
        self.did(f"set {change}")

    @precondition(lambda self: self.out.exists() and any(self.out.iterdir()))
    @rule(pattern=st.sampled_from(["*", "[!l]*/*", "[!.lt]*/**/*"]), choice=choices)
    def delete_from_the_output(self, pattern, choice):
        paths = sorted(self.out.glob(pattern) or ()) or [self.out]
        path = paths[choice % len(paths)]
        shutil.rmtree(path) if path.is_dir() else path.unlink()
        self.has_lost_records |= "provenance" in path.parts
        if self.out.exists() and not is_run_folder(self.out):
            # With every sign of whose it is gone, the folder is rightly refused.
            shutil.rmtree(self.out)
        self.did(f"delete {path.relative_to(self.folder)}")

    @rule(tenths=st.integers(8, 50), sign=st.sampled_from([signal.SIGKILL, signal.SIGINT]))
    def interrupt_a_run(self, tenths, sign):
        process = subprocess.Popen(
            [sys.executable, "-m", *run_words("out")],
            cwd=self.folder,
            start_new_session=True,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        time.sleep(tenths / 10)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, sign)
        process.wait()
        self.did(f"{sign.name} after {tenths / 10} s")

    @precondition(lambda self: not self.is_checked)
    @rule()
    def rerun(self):
        print("step: rerun")
        self.is_checked = True
        fresh = self.folder / "fresh"
        shutil.rmtree(fresh, ignore_errors=True)
        for out in (self.out, fresh):
            command(*run_words(out), cwd=self.folder)
        assert check.differences(self.out, fresh, 0) == []
        assert check.faults(self.out, Fingerprints().of) == []
        assert stored(self.out) >= stored(fresh)
        # With a fraction, the parses of the other shards may be kept.
        assert stored(self.out) == stored(fresh) or "corpus_fraction" in self.config
        assert visible(self.out) == visible(fresh) or self.has_lost_records

    def teardown(self):
        if not self.is_checked:
            self.rerun()


@pytest.fixture
def first_run(tmp_path):
    folder = tmp_path / "work"
    write(folder / "corpus/a.conllu", toy.trees(150))
    write(folder / "corpus/b.conllu", toy.trees(150, seed=1))
    write_config(folder, toy.settings(folder, sweep_benchmarks=["toy"]))
    command(*run_words("out"), cwd=folder)
    return folder, shutil.copytree(folder, tmp_path / "kept")


def test_a_rerun_equals_a_fresh_run(first_run):
    # Each step takes seconds, so a failure is reported as it was found, and not shrunk.
    limits = settings(
        max_examples=HISTORIES,
        stateful_step_count=STEPS,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: History(*first_run), settings=limits)
