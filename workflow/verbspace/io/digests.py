"""SHA-256 of files, values and Python source, with a memory so that unchanged files are not read again."""

import ast
import hashlib
import json
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from verbspace.io.files import write_text

# A file written within the clock's last tick could change again without a new ctime.
CLOCK_TICK_NS = 20_000_000


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def value_digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:20]


def content_digest(path: Path, digest: Callable[[Path], str] = file_digest) -> str:
    if not path.is_dir():
        return digest(path)
    # Snakemake adds a hidden file to a folder after its job has ended.
    files = sorted(file for file in path.rglob("[!.]*") if file.is_file())
    return value_digest([(file.relative_to(path), digest(file)) for file in files])


def syntax_tree(path: Path) -> ast.Module:
    """Without comments, layout or docstrings, none of which can change a result."""
    tree = ast.parse(path.read_bytes(), path)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node) is not None:
            del node.body[0]
    return tree


def syntax_digest(tree: ast.Module) -> str:
    # Unlike a dump of the tree, its text is the same in every version of Python.
    return value_digest(ast.unparse(tree))


class FileMemo:
    """Remembers a value for each file until its size, mtime or ctime changes.

    No program can set a ctime, so content that is replaced under an old mtime is still noticed.
    """

    def __init__(self, path: Path | None, compute: Callable[[Path], Any] = file_digest) -> None:
        self.path = path
        self.compute = compute
        self.known: dict[str, list[Any]] = json.loads(path.read_text()) if path and path.exists() else {}
        self.has_news = False

    def __call__(self, file: Path) -> Any:
        status = file.stat()
        state = [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
        known_state, value = self.known.get(str(file), (None, None))
        if known_state == state:
            return value
        is_settled = time.time_ns() - status.st_ctime_ns > CLOCK_TICK_NS
        value = self.compute(file)
        if is_settled:
            self.known[str(file)] = [state, value]
            self.has_news = True
        return value

    def save(self) -> None:
        if self.path and self.has_news:
            write_text(self.path, json.dumps(self.known))
            self.has_news = False
