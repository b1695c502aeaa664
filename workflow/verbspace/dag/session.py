"""What the main Snakemake process does around the jobs: lock the folder, show progress, report."""

import fcntl
import logging
import os
import socket
import sys
import threading
import time
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from verbspace.corpus.shards import parse_file
from verbspace.corpus.sources import RUN_MARK
from verbspace.errors import InputError
from verbspace.step import FAILURE_MARK
from verbspace.storage import open_table, read_table

SUMMARIES = ("results.tsv", "results.md", "results.tex", "results.svg", "report.html", "sweeps.tsv")


def claim(folder: Path) -> None:
    """Mark a new or empty folder as a run's. Refuse one that holds someone else's files."""
    if not (folder / RUN_MARK).is_dir():
        if folder.exists() and (not folder.is_dir() or any(path.name[0] != "." for path in folder.iterdir())):
            raise InputError(f"{folder} holds files that verbspace did not write. Choose a new or empty folder.")
        try:
            (folder / RUN_MARK).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{folder} cannot be written ({error.strerror})") from error


def _is_news(record: logging.LogRecord) -> bool:
    """Snakemake prints ten lines a job, which would bury progress and causes. --verbose brings them back."""
    if getattr(record, "event", None) == "progress":
        return bool(record.__dict__["done"] % 20 == 0)
    # A step that exits with 1 has given its own cause.
    is_explained = getattr(record, "event", None) == "job_error" or "non-zero exit status 1." in record.getMessage()
    return record.levelno > logging.WARNING and not is_explained


class Session:
    def __init__(self, folder: Path, plan: Path, store: Path, parser: str) -> None:
        self.folder, self.plan, self.store, self.parser = folder, folder / plan, folder / store, parser
        self.started = time.time()

    def start(self, planned: Collection[str], is_verbose: bool) -> None:
        # The system frees this lock when the process ends, however it ends.
        self.lock = (self.folder / RUN_MARK / "lock").open("w")
        try:
            fcntl.flock(self.lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print(f"{FAILURE_MARK}{self.folder} is in use by another run", file=sys.stderr, flush=True)
            os._exit(1)
        # If this run fails, nothing that it has outdated may pass for its result.
        for name in ("manifest.json", *filter(planned.__contains__, SUMMARIES)):
            (self.folder / name).unlink(missing_ok=True)
        for unfinished in self.folder.rglob(".*.part"):
            # What a killed job left. A recent one may belong to another run that shares this store.
            with suppress(FileNotFoundError):
                if unfinished.stat().st_mtime < self.started - 3600:
                    unfinished.unlink()
        os.environ["VERBSPACE_WORKFLOW"] = f"{socket.gethostname()}:{os.getpid()}"
        if not is_verbose:
            for handler in logging.getLogger("snakemake.logging").handlers:
                handler.addFilter(_is_news)
        threading.Thread(target=self._show_parsing, daemon=True).start()

    def parse_progress(self) -> tuple[int, str]:
        """The number of shards left, and a line that says so."""
        plan = read_table(self.plan).to_pydict()
        words = {
            parse_file(self.store, self.parser, shard): size
            for shard, size in zip(plan["shard"], plan["words"], strict=True)
        }
        times = {path: path.stat().st_mtime for path in words if path.exists()}
        since = max(self.started, self.plan.stat().st_mtime)
        fresh = [path for path, written in times.items() if written > since]
        line = f"Parsing: {len(times)} of {len(words)} shards"
        if fresh:
            seconds = max(times.values()) - since
            tokens = sum(open_table(path).metadata.num_rows for path in fresh)
            left = (
                seconds
                * sum(size for path, size in words.items() if path not in times)
                / sum(words[path] for path in fresh)
            )
            line += f", {tokens / seconds:,.0f} tokens/s, {timedelta(seconds=round(left))} left"
        return len(words) - len(times), line

    def _show_parsing(self) -> None:
        shown = ""
        while True:
            time.sleep(3)
            try:
                left, line = self.parse_progress()
            except FileNotFoundError:
                continue
            if line != shown and (left or shown):
                print(shown := line, file=sys.stderr)
            if not left:
                return

    def show_results(self) -> None:
        table = self.folder / "results.md"
        if table.exists() and table.stat().st_mtime > self.started:
            print(
                f"\n{table.read_text('utf-8')}\nThis table is in {table}, and with intervals in results.tsv beside it."
            )

    def show_causes(self) -> None:
        """Say last what went wrong, where Snakemake's own report would bury it."""
        logs = [log for log in (self.folder / "logs").rglob("*.log") if log.stat().st_mtime >= self.started]
        lines = {
            line: log
            for log in logs
            for line in log.read_text("utf-8", "replace").splitlines()
            if line.startswith(FAILURE_MARK)
        }
        for line, log in lines.items():
            print(f"\n{line}\n(log: {log})", file=sys.stderr)
