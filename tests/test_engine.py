"""What verbspace changes in Snakemake's scheduler, on a Snakefile of empty jobs."""

from helpers import command

SNAKEFILE = """
import threading
from pathlib import Path

from verbspace.runtime.engine import Engine

Engine(workflow)

rule all:
    input: expand("{number}.txt", number=range(6))

rule empty:
    output: touch("{number}.txt")

onsuccess:
    timers = [each for each in threading.enumerate() if isinstance(each, threading.Timer)]
    Path("waiting").write_text(str(sum(not timer.finished.is_set() for timer in timers)))
"""


def test_one_timer_wakes_the_scheduler_however_many_jobs_have_ended(tmp_path):
    (tmp_path / "Snakefile").write_text(SNAKEFILE)
    # Under this limit, only a timer can start the later jobs.
    command("snakemake", "--cores", "1", "--max-jobs-per-timespan", "4/1s", cwd=tmp_path, timeout=120)
    assert len(list(tmp_path.glob("*.txt"))) == 6
    assert int((tmp_path / "waiting").read_text()) <= 1
