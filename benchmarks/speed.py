r"""Time verbspace beside its peers in one run, on the same cores and with one BLAS thread a process.

./run python benchmarks/speed.py --parse FILES... --pipeline FILES... --ratings GS2011data.txt \
    --treebank FILE --run DIRS
"""

import argparse
import json
import os
import sys
import tempfile
import time
from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path

from verbspace.io.processes import set_up_process

set_up_process()

import pyarrow as pa
from kernel_speed import kernels
from query_speed import commands, queries
from timing import VERBSPACE, call, seconds, show

from verbspace.io.tables import open_table, read_table
from verbspace.parse import spacy_parser
from verbspace.parse.fast.pipeline import FastParser
from verbspace.report.timings import rule_times

HERE = Path(__file__).parent
PEER = [sys.executable, str(HERE / "peers.py")]
CORES = os.cpu_count() or 1
SAMPLE_WORDS = 300_000
SHARD_WORDS = 2_500_000
FEW_PAGES = 3000


def sample(run: Path, words: int, path: Path) -> int:
    """Write an even sample of a run's text, and return its number of words."""
    total = sum(read_table(run / "corpus/shards.parquet")["words"].to_pylist())
    shards = (read_table(shard)["text"].to_pylist() for shard in sorted(run.glob("store/shards/text-*")))
    lines = list(islice((line for shard in shards for line in shard), 0, None, max(1, total // words)))
    path.write_text("\n".join(lines), "utf-8")
    return sum(len(line.split()) for line in lines)


class Bench:
    def __init__(self, scratch: Path) -> None:
        self.scratch, self.runs, self.batch = scratch, 0, 0
        self.text = scratch / "sample.txt"

    def workflow(self, corpus: Sequence[object], target: str, *options: object) -> tuple[float, Path, int]:
        self.runs += 1
        out = self.scratch / f"run{self.runs}"
        took = seconds(
            lambda: call(*VERBSPACE, "run", *corpus, "--layout", "lines", "--out", out, *options, "--", target)
        )
        return took, out, sum(read_table(out / "corpus/shards.parquet")["words"].to_pylist())

    def peer_startup(self, run: Path) -> float:
        """Also finds the peer's best batch size, once."""
        if not self.batch:
            sample(run, 30_000, self.text)
            self.batch = min(
                (16, 64, 256, 1000), key=lambda size: seconds(lambda: call(*PEER, "parse", self.text, size, 1))
            )
        self.text.write_text("One.\nTwo.\n")
        return seconds(lambda: call(*PEER, "parse", self.text, self.batch, CORES))

    def parse(self, corpus: Sequence[Path]) -> None:
        ours, run, words = self.workflow(corpus, "parses")
        startup, sampled = self.peer_startup(run), sample(run, SAMPLE_WORDS, self.text)
        peer = seconds(lambda: call(*PEER, "parse", self.text, self.batch, CORES))
        show(
            f"parse {words:,} words",
            ours,
            startup + (peer - startup) * words / sampled,
            f"batch {self.batch}; {_stored(run)}",
        )

        texts = pa.array(self.text.read_text("utf-8").split("\n"))
        self.agreement(texts.slice(0, len(texts) * 2 // 3))

        self.clauses(run)
        self.few_pages(run)

        sample(run, 1000, self.text)
        self.text.write_text(" ".join(self.text.read_text("utf-8").split(" ")[:1000]), "utf-8")
        peer = seconds(lambda: call(*PEER, "parse", self.text, self.batch, 1), 3)
        show(
            "parse 1,000 words, `verbspace parse`",
            seconds(lambda: call(*VERBSPACE, "parse", self.text, "--out", self.scratch / f"{time.time()}.parquet"), 3),
            peer,
        )
        show("parse 1,000 words, workflow", self.workflow([self.text], "parses")[0], peer)

    def clauses(self, run: Path) -> None:
        self.text.write_text("One.\n")
        startup = seconds(lambda: call(*PEER, "triples", self.text, self.batch))
        sampled = sample(run, SAMPLE_WORDS, self.text)
        peer = seconds(lambda: call(*PEER, "triples", self.text, self.batch)) - startup
        words = sample(run, SHARD_WORDS, self.text)
        out = self.scratch / f"clauses{self.runs}.parquet"
        ours = seconds(lambda: call(*VERBSPACE, "clauses", self.text, "--layout", "lines", "--out", out))
        show(f"{words:,} words to clauses, one core", ours, startup + peer * words / sampled)

    def few_pages(self, run: Path) -> None:
        sample(run, FEW_PAGES, self.text)
        ours, _, words = self.workflow([self.text], "all")
        (self.scratch / "Snakefile").write_text("rule nothing:\n    shell: 'true'\n")
        bare = [sys.executable, "-m", "snakemake", "--cores", 1, "--workflow-profile", "none"]
        peer = seconds(lambda: call(*bare, "-s", self.scratch / "Snakefile", "--directory", self.scratch), 3)
        show(f"a whole run on {words:,} words, beside Snakemake with one empty rule", ours, peer)

    def agreement(self, texts: pa.Array) -> None:
        times, rows = [], []
        for fast in (True, False):
            parser, started = spacy_parser.load_pipeline("en_core_web_sm", fast), time.perf_counter()
            tokens = parser.parse(texts)
            times.append(time.perf_counter() - started)
            units: dict[int, list[object]] = {}
            for unit, *token in zip(
                *(getattr(tokens, name).tolist() for name in ("unit", "form", "tag", "head", "label", "lemma")),
                strict=True,
            ):
                units.setdefault(unit, []).append(token)
            rows.append(list(units.values()))
        equal = sum(a == b for ours, theirs in zip(*rows, strict=True) for a, b in zip(ours, theirs, strict=False))
        show(f"parse {len(tokens.unit):,} tokens, API, one core", times[0], times[1], f"{equal:,} tokens equal")

    def pipeline(self, corpus: Sequence[Path], ratings: Path) -> None:
        settings = self.scratch / "settings.yaml"
        models = [f"factorized-{name}" for name in ("concat", "coor-mult", "mult-score")]
        settings.write_text(
            json.dumps(
                {
                    "vectors": ["ppmi-svd"],
                    "models": models,
                    "benchmarks": ["gs2011"],
                    "data_folders": [str(ratings.parent)],
                }
            )
        )
        ours, run, words = self.workflow(corpus, "results.tsv", "--configfile", settings)
        startup, sampled, started = self.peer_startup(run), sample(run, SAMPLE_WORDS, self.text), time.perf_counter()
        growing = json.loads(call(*PEER, "pipeline", self.text, self.batch, CORES, ratings))["growing"] - startup
        peer = time.perf_counter() - started + growing * (words / sampled - 1)
        show(f"{words:,} words to a table", ours, peer, f"{ours / words * 1e6:.2f} s a million words; {_stored(run)}")
        for rule, jobs, took, memory in rule_times(run / "timings"):
            print(f"  {rule}: {jobs} jobs, {took:.0f} s, {memory:.0f} MB")

    def treebank(self, path: Path) -> None:
        for copies in (1, 100):
            (large := self.scratch / "large.conllu").write_bytes(path.read_bytes() * copies)
            ours, peer = (
                seconds(partial(call, *words, large)) for words in ([*VERBSPACE, "triples"], [*PEER, "conllu"])
            )
            show(f"CoNLL-U to triples, {large.stat().st_size / 1e6:.0f} MB", ours, peer)


def _stored(run: Path) -> str:
    files = list(run.glob("store/parses/*/*.parquet"))
    size = sum(file.stat().st_size for file in files) / sum(open_table(file).metadata.num_rows for file in files)
    return f"{size:.2f} bytes a token"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, purpose in (("parse", "text to stored parses"), ("pipeline", "text to a table")):
        parser.add_argument(
            f"--{name}", type=Path, nargs="+", action="append", default=[], help=f"{purpose}, a paragraph a line"
        )
    parser.add_argument("--ratings", type=Path, help="GS2011data.txt, for --pipeline")
    parser.add_argument("--treebank", type=Path, help="a CoNLL-U file")
    parser.add_argument("--run", type=Path, nargs="+", default=[], help="finished runs, for queries")
    options = parser.parse_args()
    print("task\tverbspace s\tpeer s\tratio\tnote")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch))
        if options.parse or options.pipeline:  # Compile once, as a user's first run does.
            fast = spacy_parser.load_pipeline("en_core_web_sm", fast=True)
            assert isinstance(fast, FastParser)
            fast.parse(pa.array(["It works."]))
            kernels(fast)
        for corpus in options.parse:
            bench.parse(corpus)
        for corpus in options.pipeline:
            bench.pipeline(corpus, options.ratings.resolve())
        if options.treebank:
            bench.treebank(options.treebank)
    for run in options.run:
        queries(run)
        commands(run)


if __name__ == "__main__":
    main()
