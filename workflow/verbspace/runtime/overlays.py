"""Overlays, each with only what it changes, and how they add up over the defaults."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from verbspace.io.errors import InputError, unknown
from verbspace.io.imports import is_built_in
from verbspace.locations import PROJECT
from verbspace.settings.base import absolute

# Settings before they are checked.
type Raw = dict[str, Any]

NAMED_SECTIONS = ("vectors", "models", "benchmarks", "sweeps")
TABLE_KEYS = (*NAMED_SECTIONS, "papers", "tuning", "phrases")


class _Loader(yaml.CSafeLoader):
    """Reads 1e-4 as a number, as YAML 1.2 does."""


_Loader.add_implicit_resolver(
    "tag:yaml.org,2002:float", re.compile(r"[-+]?\d+\.?\d*[eE][-+]?\d+$"), list("-+0123456789")
)


class Overlay(NamedTuple):
    """`folder` is that of its file, if it has one. A user's code may lie there."""

    content: Mapping[str, Any]
    folder: Path | None = None

    @classmethod
    def read(cls, path: Path) -> Overlay:
        try:
            with path.open("rb") as file:
                content = json.load(file) if path.suffix == ".json" else yaml.load(file, _Loader)
        except (OSError, ValueError, yaml.YAMLError) as error:
            raise InputError(f"{path} cannot be read as settings: {error}") from error
        if not isinstance(content, dict | None):
            raise InputError(f"{path} must hold `key: value` lines")
        return cls(content or {}, path.absolute().parent)


WITHOUT_TABLE = Overlay({"vectors": ["ppmi-svd"], "models": ["verbspace"], "benchmarks": []})


@cache
def defaults() -> Mapping[str, Any]:
    return Overlay.read(PROJECT / "config" / "config.yaml").content


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Raw:
    result = dict(base)
    for key, value in changes.items():
        both_nest = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        result[key] = merged(base[key], value) if both_nest else value
    return result


def _spelled_out(section: str, given: Any, known: Mapping[str, Any]) -> Any:
    """A list enables just those entries, and `name: true` or `false` switches one."""
    if isinstance(given, list):
        given = dict.fromkeys(known, False) | dict.fromkeys(map(str, given), True)
    if not isinstance(given, Mapping):
        raise InputError(f"Config key `{section}` must be a list of names, or hold `name: entry` lines")
    entries = {}
    for name, entry in given.items():
        if not isinstance(entry, bool):
            entries[name] = entry
        elif name in known:
            entries[name] = {"enabled": entry}
        # The defaults have no sweeps, so an overlay may switch off one that only some runs have.
        elif entry or section != "sweeps":
            raise unknown(f"entry of `{section}`:", name, known)
    return entries


def _located(import_path: Any, folders: list[Path]) -> Any:
    """Code in one of the folders gets its file's full path, so that jobs and queries find it from anywhere."""
    if not isinstance(import_path, str) or ":" not in import_path or is_built_in(import_path):
        return import_path
    location, _, name = import_path.rpartition(":")
    is_file = location.endswith(".py")
    stem = location.replace(".", "/")
    relative_files = [location] if is_file else [f"{stem}.py", f"{stem}/__init__.py"]
    candidates = [absolute(file, folder) for folder in folders for file in relative_files]
    for file in candidates:
        if file.is_file():
            return f"{file}:{name}"
    return f"{candidates[0]}:{name}" if is_file else import_path


def _with_code_located(content: Raw, folders: list[Path]) -> Raw:
    changes: Raw = {}
    for name, entry in content.get("models", {}).items():
        if isinstance(entry, Mapping) and "module" in entry:
            changes.setdefault("models", {})[name] = {"module": _located(entry["module"], folders)}
    parser = content.get("parser")
    if isinstance(parser, Mapping) and "backend" in parser:
        changes["parser"] = {"backend": _located(parser["backend"], folders)}
    return merged(content, changes)


def _completed_vectors(name: str, entry: Any) -> Any:
    """A new set of vectors takes what it does not say from the default set of its method."""
    if not isinstance(entry, Mapping):
        return entry
    default_of_method = {known["method"]: known for known in reversed(defaults()["vectors"].values())}
    method = entry.get("method", "load")
    if str(method) not in default_of_method:
        raise unknown(f"`vectors.{name}.method`", method, default_of_method)
    return {**default_of_method[method], "enabled": True, **entry}


def _wants_table(overlays: Sequence[Overlay]) -> bool:
    """Unless told: for the demo, and for anyone whose settings say something of the table."""
    given = merged(defaults(), {key: value for overlay in overlays for key, value in overlay.content.items()})
    if given["benchmark_table"] != "auto":
        return bool(given["benchmark_table"])
    is_demo = given["corpus"] == defaults()["corpus"]
    return is_demo or any(key in overlay.content for overlay in overlays for key in TABLE_KEYS)


def add_up(overlays: Sequence[Overlay], base: Path) -> Raw:
    """Each overlay is spelled out before it is merged, so that a short form and a long one do not undo each other."""
    total = dict(defaults())
    wants_table = _wants_table(overlays)
    for overlay in overlays if wants_table else [WITHOUT_TABLE, *overlays]:
        content = dict(overlay.content)
        for section in NAMED_SECTIONS:
            if section in content:
                content[section] = _spelled_out(section, content[section], total[section])
        code_folders = [overlay.folder, base] if overlay.folder else [base]
        total = merged(total, _with_code_located(content, code_folders))
    if total["benchmark_table"] == "auto":
        total["benchmark_table"] = wants_table
    total["vectors"] = {name: _completed_vectors(name, entry) for name, entry in total["vectors"].items()}
    return total
