"""Remove what an earlier run left in the folder and this one has outdated."""

import shutil
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from pathlib import Path

from verbspace.audit.check import read_manifest
from verbspace.io.digests import file_digest
from verbspace.io.errors import InputError
from verbspace.locations import RECORDS_FOLDER
from verbspace.runtime.records import Record, Records

# Its choice is an overlay that later runs are given.
KEPT_FOLDER = "tuning/"


def _is_outdated(artifact: str, record: Record, records: Records, wanted: Collection[str]) -> bool:
    """What is still right stays, since it may be dear to make again. But nobody asks which run a summary is from."""
    is_summary = "/" not in artifact
    paths = [str(path) for path, _ in record.inputs]
    is_of_old_shard = any(digest is None and path not in wanted for path, digest in record.inputs)
    return is_summary or is_of_old_shard or record.inputs != records.with_digests(paths)


def set_aside_if_edited(folder: Path, artifact: str) -> Path | None:
    """For a folder that is about to be made anew, since it may hold someone's own files. Return where it went."""
    if not (folder / artifact).is_dir():
        return None
    # A record does not cover hidden files.
    has_hidden_files = any(path.name != ".snakemake_timestamp" for path in (folder / artifact).glob(".*"))
    if Records(folder).is_intact(artifact, file_digest) and not has_hidden_files:
        return None
    places = (folder / f"{artifact}.kept-{number}" for number in count(1))
    return (folder / artifact).rename(next(place for place in places if not place.exists()))


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _remove_empty_parents(folder: Path, artifact: str) -> None:
    with suppress(OSError):
        for parent in Path(artifact).parents[:-1]:
            (folder / parent).rmdir()


def adopt_unrecorded(folder: Path) -> None:
    """Before the manifest goes: it may be all that shows a file to be ours, as in a run of format version 1."""
    with suppress(InputError):
        records = Records(folder)
        for artifact in read_manifest(folder)["artifacts"]:
            if not artifact["name"].startswith(("shards/", "parses/")):
                records.adopt(artifact["path"], artifact["sha256"])


def remove_leftovers(folder: Path, wanted: Collection[str]) -> None:
    """Only files that are as we recorded writing them. `wanted` are the artifacts of the run that has just ended."""
    records = Records(folder)
    leftovers = [each for each in records.artifacts() if each not in wanted and not each.startswith(KEPT_FOLDER)]
    # Each removal outdates what was made from that file.
    while outdated := [
        each for each in leftovers if (record := records.of(each)) and _is_outdated(each, record, records, wanted)
    ]:
        for artifact in outdated:
            if records.is_intact(artifact, file_digest):
                remove(folder / artifact)
            records.forget(artifact)
            _remove_empty_parents(folder, artifact)
            _remove_empty_parents(folder / RECORDS_FOLDER, artifact)
