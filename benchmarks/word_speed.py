"""Time a finished run's word queries beside a scan of its clauses, and its explorer beside its parse.

./run python benchmarks/word_speed.py DIR
"""

import sys
import time
import warnings
from collections.abc import Callable, Sequence
from pathlib import Path

from verbspace.io.processes import set_up_process

set_up_process()

import duckdb
import numpy as np

import verbspace
from verbspace.data.clauses import PRONOUN
from verbspace.report.timings import rule_times

SAMPLE = 200
SCANS = 3
# It counts a verb's collocates, which is the least that a sketch must do.
SCAN = """
    SELECT argument.role, argument.preposition, argument.word, count(*)
    FROM (SELECT unnest(arguments) AS argument FROM read_parquet(?) WHERE verb = ?) GROUP BY ALL
"""


def milliseconds(ask: Callable[[str], object], words: Sequence[str]) -> np.ndarray:
    """Each word is asked once, after one other has loaded what they share."""
    ask(words[-1])
    times = []
    for word in words[:-1]:
        started = time.perf_counter()
        ask(word)
        times.append(1000 * (time.perf_counter() - started))
    return np.array(times)


def sample(words: list[str]) -> list[str]:
    """The ten commonest, which are the slowest, and others of the first 2,000."""
    others = np.random.default_rng(0).permutation(words[10:2000])[: SAMPLE - 9]
    return [*words[:10], *others.tolist()]


def queries(folder: Path) -> None:
    run = verbspace.load(folder)
    index = run.files.index
    verbs = sample([index.verbs[verb] for verb in np.argsort(-index.clause_counts)[:2000]])
    by_count = np.argsort(-index.noun_counts)[:2000]
    nouns = sample([index.noun(noun) for noun in by_count if index.noun_kinds[noun] != PRONOUN])
    pronouns = [index.noun(noun) for noun in by_count if index.noun_kinds[noun] == PRONOUN]
    database = duckdb.connect(config={"threads": 1})
    files = [str(file) for file in folder.glob("triples/*.clauses.parquet")]
    scan = np.median(milliseconds(lambda verb: database.execute(SCAN, [files, verb]).fetchall(), verbs[-SCANS - 1 :]))
    tasks: dict[str, tuple[Callable[[str], object], list[str]]] = {
        "sketch of a verb": (lambda verb: run.sketch(verb, word_class="verb"), verbs),
        "sketch of a noun": (lambda noun: run.sketch(noun, word_class="noun"), nouns),
        "sketch of a pronoun": (lambda pronoun: run.sketch(pronoun, word_class="noun"), pronouns),
        "examples": (lambda verb: run.examples((None, verb, None)), verbs),
        "senses": (run.senses, verbs),
    }
    print(f"query\tmedian ms\tslowest ms\tslowest word\tscan ({scan:.0f} ms) over median")
    for task, (ask, words) in tasks.items():
        times = milliseconds(ask, words)
        print(
            f"{task}\t{np.median(times):.1f}\t{times.max():.0f}\t{words[times.argmax()]}\t{scan / np.median(times):.0f}"
        )


def jobs(folder: Path) -> None:
    times = {each.rule: each for each in rule_times(folder / "timings")}
    parse = times["parse_shard"].seconds
    print(f"\njob\tcore-seconds\tshare of the parse's {parse:.0f}\tpeak MB\tMB on disk")
    for rule, pattern in (
        ("clause_index", "index/clauses.npz"),
        ("verb_senses", "index/senses.npz"),
        ("explorer", "explorer/*"),
    ):
        size = sum(file.stat().st_blocks * 512 for file in folder.glob(pattern)) / 1e6
        job = times[rule]
        print(f"{rule}\t{job.seconds:.0f}\t{job.seconds / parse:.2f}\t{job.peak_megabytes:.0f}\t{size:.0f}")


if __name__ == "__main__":
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        queries(Path(sys.argv[1]))
    jobs(Path(sys.argv[1]))
