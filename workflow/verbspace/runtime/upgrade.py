"""Bring a run of format version 1 up to date, from its stored parses alone.

It only adds files, and the manifest that lists them is written last. So an interrupted upgrade leaves the old run.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa

from verbspace.audit.check import read_manifest
from verbspace.audit.manifest import Origin
from verbspace.corpus.documents import DOCUMENTS
from verbspace.data.clauses import CLAUSES
from verbspace.io.digests import file_digest
from verbspace.io.errors import InputError
from verbspace.io.files import write_record
from verbspace.io.folders import claim_run_folder
from verbspace.io.tables import read_notes, read_tables, write_tables
from verbspace.queries import clauses
from verbspace.queries.folder import RunFolder
from verbspace.queries.sentences import stored_parses
from verbspace.runtime.fingerprints import Fingerprints
from verbspace.runtime.locks import take_lock
from verbspace.settings.root import Settings
from verbspace.triples.clauses import clause_table
from verbspace.triples.extraction import Extraction

SOURCES = ["verbspace.triples.shard:extract_triples"]


def _clause_tables(parses: Path, settings: Settings) -> Iterator[pa.Table]:
    for batch in read_tables(parses):
        yield clause_table(Extraction(batch, settings.language, settings.words), batch)


def _add_clauses(run: RunFolder, code: str) -> list[str]:
    """Return their files. Those of an interrupted upgrade are whole, and are kept if the same `code` made them."""
    parses_of = {clauses.clause_file(shard.name): path for shard, path in stored_parses(run)}
    for number, (name, parses) in enumerate(parses_of.items(), 1):
        file = run.folder / name
        if not file.exists() or read_notes(file).get("code") != code:
            write_tables(file, CLAUSES, _clause_tables(parses, run.settings), code=code)
        print(f"Clauses: {number} of {len(parses_of)} shards", file=sys.stderr)
    return list(parses_of)


def _artifact(folder: Path, name: str, stage: str, code: str) -> dict[str, Any]:
    origin = Origin(name, stage, "upgrade", SOURCES, code)
    return {**origin._asdict(), "path": name, "sha256": file_digest(folder / name)}


def upgrade(folder: Path) -> bool:
    """False if there was nothing to do."""
    run = RunFolder(folder)
    if clauses.has_clauses(folder):
        return False
    claim_run_folder(folder)
    lock = take_lock(folder)
    if lock is None:
        raise InputError(f"{folder} is in use by a run")
    with lock:
        manifest = read_manifest(folder)
        for unfinished in folder.glob("triples/.*.clauses.parquet.*.part"):
            unfinished.unlink()
        code = Fingerprints().of(SOURCES)
        added = [_artifact(folder, name, "triples", code) for name in _add_clauses(run, code)]
        # The old format kept no metadata. Folder and file name come from the list of files.
        write_tables(folder / clauses.DOCUMENTS, DOCUMENTS, [], columns=[])
        added.append(_artifact(folder, clauses.DOCUMENTS, "corpus", code))
        del manifest["format_version"]
        write_record(folder / "manifest.json", manifest | {"artifacts": manifest["artifacts"] + added})
    return True
