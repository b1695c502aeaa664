"""The Snakefile's way in: settle the settings, and make ready the output folder and the jobs' environment."""

import os
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from verbspace.corpus.sources import find_sources
from verbspace.io.digests import FileMemo, value_digest
from verbspace.io.downloads import OFFLINE
from verbspace.io.errors import FAILURE_MARK, InputError, plain_cause
from verbspace.io.folders import (
    check_output_folder,
    claim_run_folder,
    claim_store,
    is_run_folder,
    require_writable_cache,
)
from verbspace.locations import PACKAGE, PRIVATE_FOLDER, cache_folder
from verbspace.parse.base import make_parser
from verbspace.runtime.configure import resolve
from verbspace.runtime.engine import Engine, Job
from verbspace.runtime.fingerprints import Fingerprints
from verbspace.runtime.points import settings_by_point
from verbspace.runtime.staleness import stale_jobs
from verbspace.runtime.user_files import require_user_files
from verbspace.settings.root import has_braces

# Names of environment variables
STARTED_IN = "VERBSPACE_STARTED_IN"
IMPORTS = "VERBSPACE_IMPORTS"

DIGEST_MEMO = Path(PRIVATE_FOLDER) / "files.json"
TINY_CORPUS_BYTES = 2_000_000


@contextmanager
def refusing_plainly() -> Iterator[None]:
    """An exception from a Snakefile would reach the user as a traceback."""
    try:
        yield
    except (InputError, OSError) as error:
        print(FAILURE_MARK + plain_cause(error), file=sys.stderr)
        sys.exit(1)


def _prepare_job_environment(offline: bool, started_in: Path) -> None:
    """Jobs find this Python first, and this package through a folder that holds nothing else."""
    link = cache_folder() / "imports" / value_digest(PACKAGE) / "verbspace"
    require_writable_cache()
    link.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        link.symlink_to(PACKAGE)
    # Jobs run in the output folder, where a relative entry would point elsewhere.
    own_imports = [str(started_in / entry) for entry in os.environ.get("PYTHONPATH", "").split(os.pathsep) if entry]
    os.environ["PYTHONPATH"] = os.pathsep.join([str(link.parent), *own_imports])
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])
    # Or else glibc hands each large temporary array back to the system, and the next one is faulted in anew.
    os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(32 << 20))
    os.environ.setdefault("MALLOC_TRIM_THRESHOLD_", str(128 << 20))
    os.environ[IMPORTS] = str(link.parent)
    os.environ[OFFLINE] = "1" if offline else ""


class Project:
    """A run as the Snakefile sees it. In a dry run, nothing here writes or deletes."""

    def __init__(self, config: dict[str, Any], workflow: Any) -> None:
        self.engine = Engine(workflow)
        # A cluster job reads the Snakefile again, but from inside the output folder.
        if self.engine.is_main_process:
            os.environ[STARTED_IN] = str(self.engine.started_in)
        started_in = Path(os.environ[STARTED_IN])
        self.settings = resolve(self.engine.overlays(config), started_in)
        self.points = settings_by_point(self.settings, started_in)
        self.corpus_files = [source.path for source in find_sources(self.settings.corpus)]
        require_user_files(self.points)
        output = self.settings.output
        check_output_folder(output)
        if has_braces(self.settings.store_folder):
            raise InputError("Config key `store` cannot hold braces of its own, which Snakemake reads as wildcards")

        self._digest = FileMemo(output / DIGEST_MEMO)
        self.fingerprints = Fingerprints(cache_folder() / "code")
        self.parser = make_parser(self.settings.parser, self.settings.language)
        self._parser_identity = self.parser.identity()
        self.engine.force_stale_jobs(self._stale_jobs)
        self.workdir = output
        if not self.engine.is_dry_run:
            claim_run_folder(output)
            claim_store(output / self.settings.store_folder)
            _prepare_job_environment(self.settings.offline, started_in)
        elif not is_run_folder(output):
            # Snakemake would make the folder. Any other empty one gives the same plan.
            self._stand_in = tempfile.TemporaryDirectory(prefix="verbspace-dry-run-")
            self.workdir = Path(self._stand_in.name)

    @property
    def has_tiny_corpus(self) -> bool:
        are_all_here = all(entry.path for entry in self.settings.corpus)
        return are_all_here and sum(file.stat().st_size for file in self.corpus_files) < TINY_CORPUS_BYTES

    def fingerprint(self, sources: Sequence[str]) -> str:
        fingerprint = self.fingerprints.of(sources)
        self._remember(self.fingerprints.memo)
        return fingerprint

    def digests(self, files: Sequence[Path]) -> dict[str, str]:
        digests = {str(file): self._digest(file) for file in files}
        self._remember(self._digest)
        return digests

    def _stale_jobs(self, jobs: Sequence[tuple[Job, Sequence[str]]]) -> list[Job]:
        stale = stale_jobs(jobs, self._digest)
        self._remember(self._digest)
        return stale

    def _remember(self, memo: FileMemo) -> None:
        if self.engine.is_main_process and not self.engine.is_dry_run:
            memo.save()

    def parser_fingerprint(self, step: str) -> str:
        """All that a parse depends on, besides its text. It names the parser's folder in the store."""
        values, files = self._parser_identity
        code = self.fingerprint([step, self.settings.parser.import_path])
        return value_digest([code, values, list(self.digests(files).values())])
