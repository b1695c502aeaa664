"""The step that writes manifest.json: what went into a run, and a checksum of all that came out."""

import os
import platform
from collections.abc import Iterator
from importlib.metadata import distributions
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from verbspace.data.record import RunRecord
from verbspace.io.arrays import read_arrays_and_notes
from verbspace.io.digests import content_digest
from verbspace.io.files import write_record
from verbspace.io.tables import read_notes, read_table
from verbspace.scores.metrics import SEED

NUMBA_TARGET = ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES", "NUMBA_ENABLE_AVX")


class Origin(NamedTuple):
    """How the rules say that an artifact is made. `code` is the fingerprint of the `sources`.

    `name` is the same in any two runs of one configuration, wherever they and their stores are.
    """

    name: str
    stage: str
    rule: str
    sources: list[str]
    code: str


def hardware() -> dict[str, Any]:
    """The processor, and the kernels that are chosen for it or forced by the environment."""
    from llvmlite import binding
    from threadpoolctl import threadpool_info

    return {
        "system": platform.system(),
        "machine": platform.machine(),
        "processor": binding.get_host_cpu_name(),
        "blas": sorted({library.get("architecture", "") for library in threadpool_info()} - {""}),
        "numpy": np.show_config(mode="dicts")["SIMD Extensions"].get("found", []),
        "numba": {name: os.environ[name] for name in NUMBA_TARGET if name in os.environ},
    }


def _packages() -> dict[str, str]:
    versions = sorted((package.name, package.version) for package in distributions())
    return {"python": platform.python_version(), **dict(versions)}


def _seeds(settings: dict[str, Any], place: str = "") -> Iterator[tuple[str, int]]:
    for key, value in settings.items():
        if key == "seed":
            yield place + key, value
        elif isinstance(value, dict):
            yield from _seeds(value, f"{place}{key}.")


def _is_reproducible(vectors: Path) -> bool:
    _, notes = read_arrays_and_notes(vectors)
    return bool(notes["reproducible"])


def write_manifest(
    config: Path,
    plan: Path,
    corpus_files: Path,
    artifacts: list[Path],
    origins: list[Origin],
    user_files_read: dict[str, str],
    out: Path,
) -> None:
    """`origins` has one for each artifact, and `user_files_read` the digest of each input besides the corpus."""
    record = RunRecord.read(config)
    settings = record.settings.model_dump()
    corpus = {
        os.fsdecode(row["path_bytes"] or row["path"]): row["sha256"] for row in read_table(corpus_files).to_pylist()
    }
    made = list(zip(artifacts, origins, strict=True))
    vectors = [path for path, origin in made if origin.stage == "vectors"]
    manifest = {
        "config": settings,
        "inputs": corpus | user_files_read,
        "parser": record.parser,
        "seeds": {"bootstrap": SEED, **dict(_seeds(settings))},
        "not_reproducible": [path for path in vectors if not _is_reproducible(path)],
        "skipped": read_notes(plan)["skipped"],
        "hardware": hardware(),
        "packages": _packages(),
        "artifacts": [{**origin._asdict(), "path": path, "sha256": content_digest(path)} for path, origin in made],
    }
    write_record(out, manifest)
