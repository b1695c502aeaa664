"""What every query stands on: a finished run's files, and the form of an answer."""

import copy
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from verbspace.io.errors import InputError
from verbspace.queries.folder import RunFolder
from verbspace.queries.snapshot import Snapshot
from verbspace.settings.root import System


class Drawing(NamedTuple):
    """An answer as people read it: in a terminal, and in a notebook."""

    text: Callable[[], str]
    html: Callable[[], str]


class TableMaker[Table](Protocol):
    def __call__(self, columns: Sequence[str], rows: Iterable[Sequence[Any]], drawing: Drawing | None = None) -> Table:
        """Gives an answer its form."""


class LoadedRun[Table]:
    _for_many_queries = False

    def __init__(self, folder: Path, make_table: TableMaker[Table]) -> None:
        self._table = make_table
        self.snapshot = Snapshot(folder.absolute())
        self._files: RunFolder | None = None
        self._systems = self.files.systems
        if not self.snapshot.is_finished:
            raise InputError(f"{folder} is not a finished run: its last run is under way, or stopped early")

    @property
    def files(self) -> RunFolder:
        if self._files is None:
            self._files = RunFolder(self.snapshot.folder, self._for_many_queries)
        return self._files

    def drop_caches(self) -> None:
        """Free all that the queries have loaded."""
        self._files = None

    def __getstate__(self) -> dict[str, Any]:
        """Another process opens the files for itself."""
        return vars(self) | {"_files": None}

    @property
    def models(self) -> list[System]:
        """Each (model, vectors) that the run has."""
        return list(self._systems)

    def _files_of(self, other: LoadedRun[Any] | str | Path) -> RunFolder:
        # A copy, since this run's lock does not guard another's caches.
        other_run = copy.copy(other) if isinstance(other, LoadedRun) else LoadedRun(Path(other), self._table)
        other_run.snapshot.require_unchanged()
        return other_run.files
