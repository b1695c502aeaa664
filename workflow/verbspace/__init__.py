"""Models of a verb with its subject and object. `load` opens a finished run."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from verbspace.io.errors import InputError

if TYPE_CHECKING:
    from verbspace.queries.run import Run

__all__ = ["InputError", "load"]


def load(folder: str | Path) -> Run:
    # Imported late: every job imports this package, some in environments that have only numpy.
    from verbspace.queries.run import Run

    return Run(Path(folder))
