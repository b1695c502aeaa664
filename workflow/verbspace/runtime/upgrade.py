"""Bring a run of format version 1 up to date, from its stored parses alone.

No stored file is lost, and the manifest is written last. So an interrupted upgrade can simply be run again.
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
from verbspace.index.build import write_index
from verbspace.io.digests import file_digest
from verbspace.io.downloads import staying_offline
from verbspace.io.files import write_record
from verbspace.io.folders import claim_run_folder
from verbspace.io.tables import read_notes, read_tables, write_tables
from verbspace.queries import clauses
from verbspace.queries.folder import INDEX, RELATIONS, SENSES, RunFolder, is_current
from verbspace.queries.sentences import stored_parses
from verbspace.runtime.fingerprints import Fingerprints
from verbspace.runtime.locks import take_lock
from verbspace.runtime.upgrade_models import Made, ModelUpgrade
from verbspace.senses.step import write_senses
from verbspace.settings.root import Settings
from verbspace.triples.clauses import clause_table
from verbspace.triples.extraction import Extraction

EXTRACTION = "verbspace.triples.shard:extract_triples"


def _clause_tables(parses: Path, settings: Settings) -> Iterator[pa.Table]:
    for batch in read_tables(parses):
        yield clause_table(Extraction(batch, settings.language, settings.words), batch)


def _add_clauses(run: RunFolder, code: str) -> list[Made]:
    """The files of an interrupted upgrade are whole, and are kept if the same `code` made them."""
    parses_of = {clauses.clause_file(shard.name): path for shard, path in stored_parses(run)}
    for number, (name, parses) in enumerate(parses_of.items(), 1):
        file = run.folder / name
        if not file.exists() or read_notes(file).get("code") != code:
            write_tables(file, CLAUSES, _clause_tables(parses, run.settings), code=code)
        print(f"Clauses: {number} of {len(parses_of)} shards", file=sys.stderr)
    # The old format kept no metadata. Folder and file name come from the list of files.
    write_tables(run.folder / clauses.DOCUMENTS, DOCUMENTS, [], columns=[])
    return [*(Made(name, "triples", EXTRACTION) for name in parses_of), Made(clauses.DOCUMENTS, "corpus", EXTRACTION)]


def _add_index(run: RunFolder, settings: Settings) -> list[Made]:
    print(f"Making {INDEX}", file=sys.stderr)
    shards, parses = zip(*stored_parses(run), strict=True)
    clause_files = [run.file(clauses.clause_file(shard.name)) for shard in shards]
    plan, word_counts = run.file("corpus/shards.parquet"), run.file("counts/words.parquet")
    write_index(plan, list(parses), clause_files, word_counts, run.file(clauses.DOCUMENTS), run.folder / INDEX)
    made = [Made(INDEX, "index", "verbspace.index.build:write_index")]
    if settings.usage_vectors:
        usage = run.file(f"usage/{settings.usage_vectors}.npz")
        write_senses(run.file(INDEX), usage, run.file(RELATIONS), settings.words, run.folder / SENSES)
        made.append(Made(SENSES, "index", "verbspace.senses.step:write_senses"))
    return made


def _artifact(folder: Path, made: Made, fingerprints: Fingerprints) -> dict[str, Any]:
    origin = Origin(made.path, made.stage, "upgrade", [made.step], fingerprints.of([made.step]))
    return {**origin._asdict(), "path": made.path, "sha256": file_digest(folder / made.path)}


def upgrade(folder: Path) -> bool:
    """False if there was nothing to do."""
    run = RunFolder(folder)
    if is_current(folder):
        return False
    claim_run_folder(folder)
    with take_lock(folder), staying_offline(run.settings.offline):
        manifest = read_manifest(folder)
        for unfinished in folder.rglob(".*.part"):
            if not unfinished.is_relative_to(folder / run.settings.store_folder):
                unfinished.unlink()
        fingerprints = Fingerprints()
        made = [] if clauses.has_clauses(folder) else _add_clauses(run, fingerprints.of([EXTRACTION]))
        models = ModelUpgrade(run)
        made += models.make()
        made += _add_index(run, models.settings)
        artifacts = {artifact["path"]: artifact for artifact in manifest["artifacts"]}
        artifacts |= {each.path: _artifact(folder, each, fingerprints) for each in made}
        del manifest["format_version"]
        changes = {"config": models.settings.model_dump(), "artifacts": list(artifacts.values())}
        write_record(folder / "manifest.json", manifest | changes)
    return True
