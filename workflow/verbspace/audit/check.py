"""Check a run against its manifest, or against another run."""

import csv
import math
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from verbspace.corpus.sources import find_sources
from verbspace.io.digests import content_digest
from verbspace.io.errors import InputError, first_few
from verbspace.io.files import read_record
from verbspace.settings.root import Settings

type Manifest = dict[str, Any]

# These record where and how fast a run ran, so two equal runs differ in them.
CIRCUMSTANTIAL = {"corpus/files.parquet", "config.json", "report.html"}

# No rounding takes place in these, so they are equal on any processor.
EXACT_STAGES = ("corpus", "benchmarks")


def read_manifest(folder: Path) -> Manifest:
    return read_record(folder / "manifest.json")


def _damage(path: Path, digest: str) -> str | None:
    if not path.exists():
        return "missing"
    return "changed" if content_digest(path) != digest else None


def _input_faults(folder: Path, manifest: Manifest) -> list[str]:
    found = []
    for path, digest in manifest["inputs"].items():
        if damage := _damage(folder / path, digest):
            found.append(f"{damage} input: {path}")
    try:
        sources = find_sources(Settings.model_validate(manifest["config"]).corpus)
    except InputError:  # Its files are reported as missing.
        sources = []
    return found + [f"new input: {source.path}" for source in sources if str(source.path) not in manifest["inputs"]]


def faults(folder: Path, fingerprint: Callable[[Sequence[str]], str]) -> list[str]:
    """A line for each input or artifact that is changed or missing, and each made by other code or inputs.

    `fingerprint` gives that of an artifact's sources as they are now.
    """
    manifest = read_manifest(folder)
    input_faults = _input_faults(folder, manifest)
    found = list(input_faults)
    for artifact in manifest["artifacts"]:
        path = artifact["path"]
        if damage := _damage(folder / path, artifact["sha256"]):
            found.append(f"{damage}: {path}")
        # Format version 1 has no `sources`, and is older than any code that reads them.
        elif "sources" not in artifact or fingerprint(artifact["sources"]) != artifact["code"]:
            found.append(f"stale: {path} was made by other code or library versions")
        elif input_faults and path == "results.tsv":
            found.append(f"stale: {path} was made from other inputs")
    return found


def _first_difference(ours: Manifest, theirs: Manifest) -> tuple[str, list[str]] | None:
    """The stage, and the names of its artifacts that differ. A manifest lists them in the order of the stages."""
    artifacts = [each for each in (*ours["artifacts"], *theirs["artifacts"]) if each["name"] not in CIRCUMSTANTIAL]
    our_digests = {each["name"]: each["sha256"] for each in ours["artifacts"]}
    their_digests = {each["name"]: each["sha256"] for each in theirs["artifacts"]}
    unequal = [each for each in artifacts if our_digests.get(each["name"]) != their_digests.get(each["name"])]
    for stage in dict.fromkeys(each["stage"] for each in artifacts):
        if names := sorted({each["name"] for each in unequal if each["stage"] == stage}):
            return stage, names
    return None


def _scores(folder: Path) -> dict[tuple[str, ...], float]:
    with (folder / "results.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["value"]]
    return {(row["model"], row["vectors"], row["benchmark"], row["metric"]): float(row["value"]) for row in rows}


def _largest_gap(folder: Path, other: Path) -> float:
    ours = _scores(folder)
    theirs = _scores(other)
    if ours.keys() != theirs.keys():
        return math.inf
    return max((abs(ours[key] - theirs[key]) for key in ours), default=0)


def differences(folder: Path, other: Path, tolerance: float) -> list[str]:
    """On one kind of processor, files must be equal. Across kinds, scores must agree within the tolerance."""
    ours = read_manifest(folder)
    theirs = read_manifest(other)
    difference = _first_difference(ours, theirs)
    if difference is None:
        return []
    stage, names = difference
    verdict = f"first stage that differs: {stage} ({first_few(names, 3)})"
    if ours["hardware"] == theirs["hardware"] or stage in EXACT_STAGES:
        return [verdict]
    gap = _largest_gap(folder, other)
    summary = f"{verdict}; the processors differ, and scores by up to {gap:.4f}, against a tolerance of {tolerance}"
    if gap > tolerance:
        return [summary]
    print(summary, file=sys.stderr)
    return []
