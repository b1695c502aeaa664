"""A fingerprint of the code that a step runs, which comments and docstrings do not change.

A source is an import path, with or without its `:Name`, or `envs/NAME` for an environment.
"""

import ast
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from importlib.metadata import PackageNotFoundError, packages_distributions, version
from importlib.util import find_spec, resolve_name
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from verbspace.io.digests import FileMemo, file_digest, syntax_digest, syntax_tree, value_digest
from verbspace.io.files import ARTIFACT_VERSION
from verbspace.io.imports import root_and_module
from verbspace.locations import PACKAGE, environment_file

DISTRIBUTIONS = {
    "sklearn": "scikit-learn",
    "spellchecker": "pyspellchecker",
    "yaml": "PyYAML",
}

# These cannot change what a step writes. The settings count by their values, which are in its recipe.
NEUTRAL = {
    "filelock", "pydantic", "rattler", "verbspace", "verbspace.locations",
    "verbspace.io.conda", "verbspace.io.downloads", "verbspace.io.errors", "verbspace.io.imports",
    "verbspace.io.processes", "verbspace.settings.base", "verbspace.settings.entries", "verbspace.settings.root",
    "verbspace.settings.stages", "verbspace.settings.vectors",
}  # fmt: skip

# Parsing can take days and these only carry its results, so there they count by their format version.
STORAGE = {"verbspace.io.arrays", "verbspace.io.digests", "verbspace.io.files", "verbspace.io.tables"}

# A table such as that of the corpus formats names its functions by import path.
IMPORT_PATH = re.compile(r"(verbspace(?:\.\w+)+):\w+")

# One of our modules keeps its data beside it, under its own name.
DATA_SUFFIXES = (".yaml", ".tsv", ".html", ".css", ".js")


class Module(NamedTuple):
    """`root` is the folder that its imports start from."""

    name: str
    file: Path
    root: Path


def _imported_names(tree: ast.Module) -> Iterator[str]:
    """Also those inside functions. In `from a import b`, b may be a module too. A relative name keeps its dots."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parent = "." * node.level + (node.module or "")
            yield parent
            yield from (f"{parent}.{alias.name}" if node.module else parent + alias.name for alias in node.names)
        elif isinstance(node, ast.Constant) and (named := IMPORT_PATH.fullmatch(str(node.value))):
            yield named[1]


def _summarise(file: Path) -> dict[str, Any]:
    tree = syntax_tree(file)
    return {"syntax": syntax_digest(tree), "imports": sorted(set(_imported_names(tree)))}


@cache
def _data_digests(file: Path) -> list[str]:
    digests = []
    for data in filter(Path.exists, map(file.with_suffix, DATA_SUFFIXES)):
        is_yaml = data.suffix == ".yaml"
        digests.append(value_digest(yaml.load(data.read_bytes(), yaml.CSafeLoader)) if is_yaml else file_digest(data))
    return digests


@cache
def _library_version(package: str) -> str | None:
    try:
        return version(DISTRIBUTIONS.get(package, package))
    except PackageNotFoundError:
        # Installed under another name, which is slow to look up, or else only in another environment.
        names = packages_distributions().get(package, []) if find_spec(package) else []
        return " ".join(map(version, names)) or None


@cache
def _installed_root(package: str) -> Path | None:
    spec = find_spec(package)
    if spec is None:
        return None
    if spec.submodule_search_locations:
        return Path(next(iter(spec.submodule_search_locations))).parent
    return Path(spec.origin).parent if spec.origin else None


@cache
def _module_under(root: Path, name: str) -> Module | None:
    stem = root.joinpath(*name.split("."))
    for file in (stem / "__init__.py", stem.with_name(f"{stem.name}.py")):
        if file.is_file():
            return Module(name, file, root)
    return None


def _source_root(package: str, importer: Module) -> Path | None:
    """Where a package's source is to be followed. None for a library, which counts by its version."""
    if package == "verbspace":
        return PACKAGE.parent
    if importer.name.startswith("verbspace."):
        return None
    if package == importer.name.partition(".")[0]:
        return importer.root
    root = _installed_root(package) or importer.root
    return None if root.name in ("site-packages", "dist-packages") else root


def _first_module(source: str) -> Module | None:
    location = source.rpartition(":")[0] or source
    if location.endswith(".py"):
        root, name = root_and_module(Path(location))
        return Module(name, Path(location), root)
    package = location.partition(".")[0]
    package_root = PACKAGE.parent if package == "verbspace" else _installed_root(package)
    return _module_under(package_root, location) if package_root else None


class Fingerprints:
    """A memo in `memo_folder` spares later runs the parsing of files that have not changed."""

    def __init__(self, memo_folder: Path | None = None) -> None:
        # What is remembered depends on this file and this Python. Each copy of the package has its own.
        memo_name = f"{value_digest([file_digest(Path(__file__)), sys.version, PACKAGE])}.json"
        self.memo = FileMemo(memo_folder / memo_name if memo_folder else None, _summarise)
        self._known: dict[tuple[str, ...], str] = {}

    def _follow(self, sources: Iterable[str], passed_over: set[str]) -> tuple[dict[Module, str], set[str]]:
        """The modules that the sources import, however indirectly, with their digests; and the libraries."""
        digests: dict[Module, str] = {}
        libraries = set()
        waiting = [_first_module(source) for source in sources]
        while waiting:
            module = waiting.pop()
            if module is None or module in digests or not module.file.is_file():
                continue
            summary = self.memo(module.file)
            digests[module] = summary["syntax"]
            own_package = module.name if module.file.stem == "__init__" else module.name.rpartition(".")[0]
            for written in summary["imports"]:
                name = resolve_name(written, own_package) if own_package else written.lstrip(".")
                package = name.partition(".")[0]
                if not name or name in passed_over or package in sys.stdlib_module_names:
                    continue
                if root := _source_root(package, module):
                    waiting.append(_module_under(root, name))
                elif package not in passed_over:
                    libraries.add(package)
        return digests, libraries

    def of(self, sources: Sequence[str]) -> str:
        """The first source is the step itself."""
        key = tuple(sources)
        if key not in self._known:
            environments = [source.removeprefix("envs/") for source in sources if source.startswith("envs/")]
            code = [source for source in sources if not source.startswith("envs/")]
            is_parsing = sources[0].startswith("verbspace.parse.")
            digests, libraries = self._follow(code, NEUTRAL | STORAGE if is_parsing else NEUTRAL)
            ours = [module for module in digests if module.name.startswith("verbspace.")]
            parts = {
                "python": sys.version_info[:2],
                "format": ARTIFACT_VERSION,
                "modules": sorted((module.name, digest) for module, digest in digests.items()),
                "data": {module.name: _data_digests(module.file) for module in ours},
                "libraries": {package: _library_version(package) for package in libraries},
                "environments": [file_digest(environment_file(name)) for name in environments],
            }
            self._known[key] = value_digest(parts)
        return self._known[key]

    def outside_files(self, source: str) -> dict[str, str]:
        """The digest of each file of a user's own that the source runs."""
        digests, _ = self._follow([source], NEUTRAL)
        theirs = (module for module in digests if not module.name.startswith("verbspace."))
        return dict(sorted((str(module.file), digests[module]) for module in theirs))
