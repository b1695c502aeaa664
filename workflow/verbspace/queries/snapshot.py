"""What keeps a loaded run's answers right among threads, in forked processes, and after a rerun."""

import os
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Concatenate, Protocol

from verbspace.io.digests import FileMemo
from verbspace.io.errors import InputError


class Snapshot:
    """A run is known by its manifest, which a rerun removes before it touches any other file."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._digest = FileMemo(None)
        self._manifest = self._manifest_now()
        self._lock = threading.RLock()
        self._process = os.getpid()

    def _manifest_now(self) -> str | None:
        try:
            return str(self._digest(self.folder / "manifest.json"))
        except FileNotFoundError, NotADirectoryError:
            return None

    @property
    def is_finished(self) -> bool:
        return self._manifest is not None

    def require_unchanged(self) -> None:
        if self._manifest_now() != self._manifest:
            raise InputError(f"This run is out of date: {self.folder} has changed since it was loaded. Load it again.")

    def __getstate__(self) -> tuple[Path, str | None]:
        return self.folder, self._manifest

    def __setstate__(self, state: tuple[Path, str | None]) -> None:
        folder, manifest = state
        Snapshot.__init__(self, folder)
        self._manifest = manifest

    def has_forked(self) -> bool:
        """True once in a new process, where another thread may have left the lock and the caches in mid-use."""
        if self._process == os.getpid():
            return False
        self._lock = threading.RLock()
        self._process = os.getpid()
        return True

    @contextmanager
    def answering(self) -> Iterator[None]:
        """One query at a time, since models fill their caches as they go."""
        with self._lock:
            self.require_unchanged()
            try:
                yield
            finally:
                # Files are opened on first use, so a rerun may have begun in between.
                self.require_unchanged()


class HasSnapshot(Protocol):
    snapshot: Snapshot

    def drop_caches(self) -> None: ...


def query[Run: HasSnapshot, **Arguments, Answer](
    method: Callable[Concatenate[Run, Arguments], Answer],
) -> Callable[Concatenate[Run, Arguments], Answer]:
    @wraps(method)
    def answer(run: Run, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        if run.snapshot.has_forked():
            run.drop_caches()
        with run.snapshot.answering():
            return method(run, *args, **kwargs)

    return answer
