"""What the main Snakemake process does around the jobs: lock the folder, show progress, tidy, report."""

import atexit
import os
import sys
import threading
import time
from contextlib import ExitStack, suppress
from datetime import timedelta
from pathlib import Path

from verbspace.audit.check import read_manifest
from verbspace.corpus.shards import parse_file, planned_shards
from verbspace.io.errors import FAILURE_MARK
from verbspace.io.processes import lead_workflow
from verbspace.io.tables import row_count
from verbspace.runtime.engine import Engine
from verbspace.runtime.launcher import launching_jobs
from verbspace.runtime.leftovers import adopt_unrecorded, remove, remove_leftovers, set_aside_if_edited
from verbspace.runtime.locks import InUse, is_running, take_lock
from verbspace.runtime.store import Tenant, remove_files, sign_in, tenants, unused_files
from verbspace.settings.root import Settings

PROGRESS_SECONDS = 3

# A younger unfinished file may belong to another run that shares this store.
ABANDONED_SECONDS = 3600


class Session:
    """`plan` is a path from the output folder, and `parser` the parser's fingerprint."""

    def __init__(self, engine: Engine, settings: Settings, plan: str, parser: str, has_tiny_corpus: bool) -> None:
        self.engine = engine
        self.folder = settings.output
        self.store = settings.output / settings.store_folder
        self.has_own_store = settings.store is None
        self.plan = settings.output / plan
        self.tenant = Tenant.of(settings.output, settings, parser)
        self.has_tiny_corpus = has_tiny_corpus
        self.started = time.time()
        self._held = ExitStack()

    def start(self) -> None:
        # After an interrupt, Snakemake calls no handler.
        atexit.register(self._held.close)
        try:
            self._held.enter_context(take_lock(self.folder))
        except InUse as error:
            print(f"{FAILURE_MARK}{error}", file=sys.stderr, flush=True)
            os._exit(1)
        lead_workflow()
        # Other jobs keep a process of their own, where Snakemake can measure and limit it.
        if self.has_tiny_corpus and self.engine.runs_jobs_here:
            self._held.enter_context(launching_jobs())
        sign_in(self.store, self.tenant)
        adopt_unrecorded(self.folder)
        self._remove_outdated_summaries()
        self._remove_abandoned_files()
        self.engine.quieten()
        threading.Thread(target=self._show_parsing, daemon=True).start()

    def finish(self) -> None:
        # Only a whole run knows all that it needs.
        if (self.folder / "manifest.json").exists():
            self._tidy()
            self._show_results()
        self._held.close()

    def _tidy(self) -> None:
        artifacts = read_manifest(self.folder)["artifacts"]
        remove_leftovers(self.folder, {"manifest.json", *(artifact["path"] for artifact in artifacts)})
        if self.has_own_store:
            # Another run may have named this store as its own.
            others = [tenant for tenant in tenants(self.store) if tenant.folder != self.folder]
            if not any(is_running(tenant.folder) for tenant in others):
                remove_files(self.store, unused_files(self.store, [self.tenant, *others]))

    def _remove_outdated_summaries(self) -> None:
        """If this run fails, nothing that it has outdated may pass for its result. Summaries lie at the top."""
        summaries = [path for path in self.engine.planned_outputs() if "/" not in path and path != "config.json"]
        for name in ("manifest.json", *summaries):
            if kept := set_aside_if_edited(self.folder, name):
                print(f"{name}/ is not as verbspace wrote it, so it is kept as {kept}", file=sys.stderr)
            remove(self.folder / name)

    def _remove_abandoned_files(self) -> None:
        for unfinished in self.folder.rglob(".*.part"):
            with suppress(FileNotFoundError):
                if unfinished.stat().st_mtime < self.started - ABANDONED_SECONDS:
                    unfinished.unlink()

    def parse_progress(self) -> tuple[int, str]:
        """The number of shards left, and a line that says so."""
        shards = planned_shards(self.plan)
        words = {parse_file(self.store, self.tenant.parser, shard.name): shard.words for shard in shards}
        written_at = {path: path.stat().st_mtime for path in words if path.exists()}
        line = f"Parsing: {len(written_at)} of {len(words)} shards"
        since = max(self.started, self.plan.stat().st_mtime)
        if fresh := [path for path, moment in written_at.items() if moment > since]:
            seconds = max(written_at.values()) - since
            tokens_a_second = sum(map(row_count, fresh)) / seconds
            words_done = sum(words[path] for path in fresh)
            words_left = sum(size for path, size in words.items() if path not in written_at)
            time_left = timedelta(seconds=round(seconds * words_left / words_done))
            line += f", {tokens_a_second:,.0f} tokens/s, {time_left} left"
        return len(words) - len(written_at), line

    def _show_parsing(self) -> None:
        last_line = ""
        while True:
            time.sleep(PROGRESS_SECONDS)
            try:
                shards_left, line = self.parse_progress()
            except FileNotFoundError:
                continue
            if line != last_line and (shards_left or last_line):
                print(line, file=sys.stderr)
                last_line = line
            if not shards_left:
                return

    def _show_results(self) -> None:
        # Imported late: a job on a cluster reads the rules too, and has no need of it.
        from verbspace.runtime.closing import closing_lines

        print("", *closing_lines(self.folder, self.engine.started_in), sep="\n")

    def fail(self) -> None:
        """Say last what went wrong, where Snakemake's own report would bury it."""
        log_of_cause: dict[str, Path] = {}
        for log in (self.folder / "logs").rglob("*.log"):
            if log.stat().st_mtime >= self.started:
                lines = log.read_text("utf-8", "replace").splitlines()
                log_of_cause |= {line: log for line in lines if line.startswith(FAILURE_MARK)}
        for cause, log in log_of_cause.items():
            print(f"\n{cause}\n(log: {log})", file=sys.stderr)
        self._held.close()
