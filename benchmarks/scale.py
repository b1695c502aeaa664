"""Run ten respelled copies of a finished run's corpus to the table, the explorer and the queries, 4 GB to a job.

./run python benchmarks/scale.py RUN FOLDER CONTROL_GROUP

CONTROL_GROUP is a folder under /sys/fs/cgroup, with the memory controller, in which this may make groups.
"""

import argparse
import json
import os
import re
import shlex
import sys
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
from larger_corpus import hand_over_parses, write_copies
from query_speed import COMMANDS
from timing import VERBSPACE, call, seconds

from verbspace.corpus.shards import planned_words
from verbspace.io.files import read_record
from verbspace.io.tables import row_count
from verbspace.report.timings import rule_times

CAP_BYTES = 4_000_000_000
SAMPLE_SECONDS = 0.5
# Skip-gram on one core would take hours, and needs no more memory than on a small corpus.
SETTINGS = {"benchmark_table": True, "vectors": {"skipgram": False}}


def run_watched(words: list[object], peaks: Counter[str]) -> float:
    """Return its seconds, and note each rule's peak. Pages of mapped files, which can be dropped, do not count."""
    started = time.perf_counter()
    process = psutil.Popen([*VERBSPACE, *map(str, words)])
    while process.poll() is None:
        with suppress(psutil.Error):
            for job in process.children(recursive=True):
                # A job's standard output is its log, which is named after its rule.
                logs = (re.search(r"/logs/(\w+)", file.path) for file in job.open_files() if file.fd == 1)
                if log := next(logs, None):
                    memory = job.memory_info()
                    peaks[log[1]] = max(peaks[log[1]], memory.rss - memory.shared)
        time.sleep(SAMPLE_SECONDS)
    if process.returncode:
        sys.exit(f"The run failed. The peaks so far, in bytes: {dict(peaks)}")
    return time.perf_counter() - started


def processor_seconds(run: Path, rule: str) -> float:
    logs = [*run.glob(f"logs/{rule}.log"), *run.glob(f"logs/{rule}/**/*.log")]
    return sum(float(took) for log in logs for took in re.findall(r"Processor time: (\S+)", log.read_text()))


def show_stages(run: Path, peaks: Counter[str]) -> None:
    sizes: Counter[str] = Counter()
    for artifact in read_record(run / "manifest.json")["artifacts"]:
        path = run / artifact["path"]
        sizes[artifact["rule"]] += sum(file.stat().st_size for file in (path, *path.glob("*")))
    print("rule\tjobs\tseconds\tprocessor seconds\tpeak MB\tMB on disk")
    for rule, jobs, took, _ in rule_times(run / "timings"):
        figures = took, processor_seconds(run, rule), peaks[rule] / 1e6, sizes[rule] / 1e6
        print(rule, jobs, *map(round, figures), sep="\t")
    print(f"parse_shard\tnot run\t\t\t\t{sizes['parse_shard'] / 1e6:.0f}")


def show_growth(small: Path, large: Path) -> None:
    print("of\tthe run\tits copies")
    print("text", *(planned_words(run / "corpus/shards.parquet") for run in (small, large)), sep="\t")
    for table in ("words", "pairs", "triples"):
        print(table, *(row_count(run / f"counts/{table}.parquet") for run in (small, large)), sep="\t")


def show_queries(run: Path) -> None:
    print("command, from cold\tseconds")
    for command, *words in COMMANDS:
        line = shlex.join([*VERBSPACE, command, str(run), *words])
        # Through a shell, so that it is capped too.
        print(f"{command}\t{seconds(partial(call, 'bash', '-c', line)):.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("run", "folder", "control_group"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--copies", type=int, default=10)
    options = parser.parse_args()
    folder = options.folder.resolve()
    write_copies(options.run, options.copies, folder)

    cap = Path(__file__).resolve().with_name("capped.sh")
    os.environ |= {"BASH_ENV": str(cap), "CAP_GROUP": str(options.control_group), "CAP_BYTES": str(CAP_BYTES)}
    (folder / "settings.json").write_text(json.dumps(SETTINGS))
    out = folder / "run"
    command = ["run", folder / "text", "--layout", "lines", "--out", out, "--configfile", folder / "settings.json"]
    peaks: Counter[str] = Counter()
    took = run_watched([*command, "--", "corpus/shards.parquet"], peaks)
    hand_over_parses(folder, out)
    took += run_watched(command, peaks)
    print(f"\n{took / 60:.0f} minutes on {os.cpu_count()} cores, without parsing")
    show_growth(options.run, out)
    show_stages(out, peaks)
    show_queries(out)


if __name__ == "__main__":
    main()
