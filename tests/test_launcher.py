"""A job that goes through the launcher behaves as one with a process of its own."""

import json
import os
import subprocess
import sys
import time

import psutil
import pytest

from helpers import PROJECT, write
from verbspace.runtime.job import KILLED
from verbspace.runtime.launcher import launching_jobs

STEPS = """
import os, signal, time
from pathlib import Path

def copy(source: Path, out: Path):
    out.write_text(source.read_text())
    print("copied by", os.getppid())

def fail(): raise ValueError("no luck")
def crash(): os.kill(os.getpid(), signal.SIGKILL)
def linger(): print(os.getpid(), flush=True); time.sleep(60)
"""


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(PROJECT / "workflow"))
    steps = write(tmp_path / "steps.py", STEPS)

    def start_job(step, *words):
        recipe = write(
            tmp_path / "recipe", json.dumps({"step": f"{steps}:{step}", "arguments": {}, "is_recorded": False})
        )
        with recipe.open() as given:
            command = [sys.executable, "-m", "verbspace.runtime.job", *words]
            return subprocess.Popen(command, stdin=given, stdout=subprocess.PIPE, text=True)

    with launching_jobs():
        yield start_job


def test_it_has_the_jobs_files_log_and_exit_status(start, tmp_path):
    source = write(tmp_path / "a 'b'\nc", "text")
    job = start("copy", "--input", "source", source, "--output", "out", tmp_path / "out")
    parent = int(job.communicate()[0].split()[2])
    assert job.returncode == 0 and (tmp_path / "out").read_text() == "text"
    assert parent != os.getpid() and "verbspace.runtime.launcher" in psutil.Process(parent).cmdline()
    job = start("fail")
    assert "no luck" in job.communicate()[0] and job.returncode == 1
    with start("crash") as job:
        assert job.wait() == KILLED


def test_its_fork_ends_when_the_job_is_killed(start):
    with start("linger") as job:
        fork = int(job.stdout.readline())
        job.kill()
    deadline = time.time() + 10
    while psutil.pid_exists(fork) and time.time() < deadline:
        time.sleep(0.02)
    assert not psutil.pid_exists(fork)
