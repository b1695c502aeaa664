"""What the timed benchmarks share."""

import subprocess
import sys
import time
from collections.abc import Callable

import numpy as np

VERBSPACE = [sys.executable, "-m", "verbspace"]


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return float(np.median(times))


def call(*words: object) -> str:
    return subprocess.run(list(map(str, words)), check=True, capture_output=True, text=True).stdout


def show(task: str, ours: float, peer: float, note: str = "") -> None:
    print(f"{task}\t{ours:.3f}\t{peer:.3f}\t{peer / ours:.2f}\t{note}", flush=True)
