"""SHA-256 of files and values, with a memory so that unchanged files are not read again."""

import hashlib
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from verbspace.storage import write_text


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def value_digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:20]


class FileMemo:
    """Remembers a value for each file until its size, mtime or ctime changes.

    No program can set a ctime, so content that is replaced under an old mtime is still noticed.
    """

    def __init__(self, path: Path, compute: Callable[[Path], Any] = file_digest) -> None:
        self.path, self.compute, self.changed = path, compute, False
        self.known: dict[str, list[Any]] = json.loads(path.read_text()) if path.exists() else {}

    def __call__(self, file: Path) -> Any:
        status = file.stat()
        state = [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        entry = self.known.get(str(file))
        if entry and entry[0] == state:
            return entry[1]
        # A file written within the clock's last tick could change again without a new ctime.
        settled = time.time_ns() - status.st_ctime_ns > 20_000_000
        value = self.compute(file)
        if settled:
            self.known[str(file)], self.changed = [state, value], True
        return value

    def save(self) -> None:
        if self.changed:
            write_text(self.path, json.dumps(self.known))
            self.changed = False
