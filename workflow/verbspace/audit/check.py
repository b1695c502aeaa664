"""Check a run against its manifest, against another run, or against a rebuild."""

import csv
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from verbspace.artifacts import FILES
from verbspace.audit.manifest import STAGES
from verbspace.corpus.sources import find_sources
from verbspace.dag.code import Code
from verbspace.digests import file_digest
from verbspace.errors import InputError
from verbspace.launch import workflow_command
from verbspace.storage import check_version

# These record where and how fast a run ran, so two equal runs differ in them.
CIRCUMSTANTIAL = {str(FILES), "config.json", "report.html"}


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / "manifest.json"
    try:
        return check_version(path, json.loads(path.read_bytes()))
    except (OSError, ValueError, KeyError) as error:
        raise InputError(f"{path} is missing or damaged, so {folder} is not a finished run") from error


def _state(path: Path, digest: str) -> str:
    return "missing" if not path.is_file() else "changed" if file_digest(path) != digest else ""


def faults(folder: Path) -> list[str]:
    """A line for each input or artifact that is changed or missing, and each made by other code or inputs."""
    manifest = read_manifest(folder)
    inputs = {path: _state(folder / path, digest) for path, digest in manifest["inputs"].items()}
    try:
        local = find_sources([entry for entry in manifest["config"]["corpus"] if "path" in entry])
    except InputError:  # Its files are reported as missing.
        local = []
    inputs |= {str(source.path): "new" for source in local if str(source.path) not in inputs}
    found = [f"{state} input: {path}" for path, state in inputs.items() if state]
    has_other_inputs = any(state in ("changed", "new", "missing") for state in inputs.values())
    with tempfile.TemporaryDirectory() as scratch:
        code = Code(Path(scratch) / "code.json")
        for artifact in manifest["artifacts"]:
            if state := _state(folder / artifact["path"], artifact["sha256"]):
                found.append(f"{state}: {artifact['path']}")
            elif code.fingerprint(*artifact["modules"]) != artifact["code"]:
                found.append(f"stale: {artifact['path']} was made by other code or library versions")
            elif has_other_inputs and artifact["name"] == "results.tsv":
                found.append(f"stale: {artifact['path']} was made from other inputs")
    return found


def _values(folder: Path) -> dict[tuple[str, ...], float]:
    with (folder / "results.tsv").open(encoding="utf-8") as file:
        return {tuple(row[:4]): float(row[4]) for row in list(csv.reader(file, delimiter="\t"))[1:] if row[4]}


def differences(folder: Path, other: Path, tolerance: float) -> list[str]:
    """On one kind of processor, files must be equal. Across kinds, scores must agree within the tolerance."""
    manifests = read_manifest(folder), read_manifest(other)
    for stage in STAGES:
        first, second = (
            {
                each["name"]: each["sha256"]
                for each in manifest["artifacts"]
                if each["stage"] == stage and each["name"] not in CIRCUMSTANTIAL
            }
            for manifest in manifests
        )
        if unequal := sorted({name for name, _ in first.items() ^ second.items()}):
            break
    else:
        return []
    verdict = f"first stage that differs: {stage} ({', '.join(unequal[:3])}{', ...' * (len(unequal) > 3)})"
    if manifests[0]["hardware"] == manifests[1]["hardware"] or stage in ("corpus", "benchmarks"):
        return [verdict]
    ours, theirs = _values(folder), _values(other)
    gap = (
        max((abs(ours[key] - theirs[key]) for key in ours), default=0) if ours.keys() == theirs.keys() else float("inf")
    )
    summary = f"{verdict}; the processors differ, and scores by up to {gap:.4f}, against a tolerance of {tolerance}"
    if gap > tolerance:
        return [summary]
    print(summary, file=sys.stderr)
    return []


def rebuild(folder: Path, tolerance: float) -> list[str]:
    """From the inputs alone: no stored parse is reused."""
    with tempfile.TemporaryDirectory(prefix="verbspace-rebuild-") as scratch:
        config = read_manifest(folder)["config"] | {"output": scratch, "store": None}
        if subprocess.run(workflow_command(config, "all"), stdout=subprocess.DEVNULL).returncode:
            return ["the rebuild failed"]
        return differences(folder, Path(scratch), tolerance)
