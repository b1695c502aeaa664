"""What every stored file shares: it is written whole or not at all, and stamped with a format version."""

import json
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

from verbspace.io.errors import InputError

# Of Parquet and npz files, whose JSON notes are kept under the key STAMP.
ARTIFACT_VERSION = 2
STAMP = "verbspace"

# Of config.json and manifest.json.
RECORD_VERSION = 2


def unfinished_file(path: Path) -> Path:
    """A name beside it that no other job has. A process number would repeat on another node."""
    return path.with_name(f".{path.name}.{uuid4().hex[:12]}.part")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` only if the block completes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = unfinished_file(path)
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def scratch_folder(out: Path) -> Iterator[Path]:
    """An empty one beside a step's output. Its name is fixed, so that the next run clears what a killed one left."""
    scratch = out.with_name(f".{out.name}.scratch")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir(parents=True)
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8")


def _readable(path: Path, stamped: bytes, newest_version: int) -> dict[str, Any]:
    content: dict[str, Any] = json.loads(stamped)
    if content["format_version"] > newest_version:
        raise InputError(
            f"{path} has format version {content['format_version']}, and this verbspace reads up to "
            f"{newest_version}. Upgrade verbspace."
        )
    return content


def encode_notes(notes: Mapping[str, Any]) -> bytes:
    return json.dumps({"format_version": ARTIFACT_VERSION, **notes}, sort_keys=True).encode()


def decode_notes(path: Path, stamped: bytes) -> dict[str, Any]:
    return _readable(path, stamped, ARTIFACT_VERSION)


def write_record(path: Path, record: Mapping[str, Any]) -> None:
    text = json.dumps({"format_version": RECORD_VERSION, **record}, indent=1, default=str)
    write_text(path, text + "\n")


def read_record(path: Path) -> dict[str, Any]:
    try:
        return _readable(path, path.read_bytes(), RECORD_VERSION)
    except (OSError, ValueError, KeyError) as error:
        raise InputError(
            f"{path.parent} is not a finished run: its {path.name} is missing or damaged. "
            "Make one with `verbspace run`."
        ) from error
