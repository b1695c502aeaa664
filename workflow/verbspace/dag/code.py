"""A fingerprint of the code that a step runs, which comments and docstrings do not change."""

import ast
import sys
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from verbspace.digests import FileMemo, file_digest, value_digest
from verbspace.locations import PACKAGE

DISTRIBUTIONS = {"sklearn": "scikit-learn", "yaml": "PyYAML", "rattler": "py-rattler"}

# These cannot change what a step writes.
NEUTRAL = {"errors", "locations", "environments", "downloads", "step", "filelock"}


def summarise(path: Path) -> dict[str, Any]:
    """A module's syntax digest and its imports, those inside functions included."""
    tree = ast.parse(path.read_bytes())
    imports: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node) is not None:
            del node.body[0]
        elif isinstance(node, ast.Import):
            imports.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            imports.update([str(node.module), *(f"{node.module}.{alias.name}" for alias in node.names)])
    return {"syntax": value_digest(ast.dump(tree)), "imports": sorted(imports)}


@cache
def library_version(name: str) -> str | None:
    try:
        return version(DISTRIBUTIONS.get(name, name))
    except PackageNotFoundError:
        return None


@cache
def _table_digests(path: Path) -> list[str]:
    """A module's tables of data lie beside it, under its own name."""
    import yaml

    tables = path.with_suffix(".yaml"), path.with_suffix(".tsv")
    return [
        value_digest(yaml.load(table.read_bytes(), yaml.CSafeLoader)) if table.suffix == ".yaml" else file_digest(table)
        for table in tables
        if table.exists()
    ]


class Code:
    def __init__(self, memo: Path) -> None:
        self.summary = FileMemo(memo, summarise)
        self.known: dict[tuple[str, ...], str] = {}

    def fingerprint(self, *modules: str) -> str:
        """Covers the modules, all that they import from the package, and their libraries' versions."""
        if modules not in self.known:
            parts: dict[str, Any] = {"python": sys.version_info[:2]}
            waiting = [f"verbspace.{module}" for module in modules]
            while waiting:
                library, _, name = waiting.pop().partition(".")
                path = PACKAGE / f"{name.replace('.', '/')}.py"
                if library != "verbspace":
                    if library not in sys.stdlib_module_names and library not in NEUTRAL:
                        parts[f"library {library}"] = library_version(library)
                elif name not in parts and name not in NEUTRAL and path.is_file():
                    summary = self.summary(path)
                    parts[name] = [summary["syntax"], _table_digests(path)]
                    waiting += summary["imports"]
            self.known[modules] = value_digest(parts)
            self.summary.save()
        return self.known[modules]
