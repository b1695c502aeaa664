"""The step that cuts a corpus into shards, each named by its content.

Each group of files is read once, and a ledger in the store spares it from being read again.
"""

import json
import math
import os
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from verbspace.corpus.archives import opened_corpus
from verbspace.corpus.batches import BATCH_WORDS, Batch, numbered, text_batches, tree_batches
from verbspace.corpus.documents import DOCUMENTS, document_writer, in_groups, widen
from verbspace.corpus.findings import Findings
from verbspace.corpus.groups import File, describe, group_files
from verbspace.corpus.shards import TEXT, TREES, documents_of, shard_file
from verbspace.corpus.sources import listed_paths, printable
from verbspace.data.parses import PARSES, UNITS
from verbspace.io.digests import FileMemo, file_digest, value_digest
from verbspace.io.errors import InputError
from verbspace.io.files import unfinished_file, write_text
from verbspace.io.processes import stop_with_workflow
from verbspace.io.tables import write_table, write_tables
from verbspace.settings.stages import CorpusEntry

# `path_bytes` is null, unless the path is not UTF-8. So is `member`, unless the path is an archive's.
FILES = pa.schema(
    {
        "group": pa.int64(),
        "file": pa.int64(),
        "path": pa.string(),
        "sha256": pa.string(),
        "path_bytes": pa.binary(),
        "member": pa.string(),
    }
)


def _write_shard(batches: Iterable[Batch], is_parsed: bool, store: Path) -> dict[str, Any]:
    """Return its row of the plan."""
    sizes = []

    def tables() -> Iterator[pa.Table]:
        for batch in batches:
            sizes.append(batch.words)
            yield batch.table

    unnamed = unfinished_file(store / "shards" / "shard")
    if is_parsed:
        write_tables(unnamed, PARSES, numbered(tables()))
    else:
        write_tables(unnamed, UNITS, tables())
    name = f"{TREES if is_parsed else TEXT}-{file_digest(unnamed)[:20]}"
    if shard_file(store, name).exists():
        # An equal shard keeps its old time, so that nothing made from it looks stale.
        unnamed.unlink()
    else:
        unnamed.rename(shard_file(store, name))
    return {"shard": name, "words": sum(sizes)}


def _write_group(ledger: Path, group: Sequence[File], store: Path, shard_words: int) -> None:
    sources = [file.source for file in group]
    is_parsed = sources[0].is_parsed
    batches_a_shard = math.ceil(shard_words / BATCH_WORDS)
    read_batches = tree_batches if is_parsed else text_batches
    shards = []
    with document_writer(documents_of(ledger)) as documents:
        findings = Findings(documents.add)
        batches = read_batches(sources, findings, shard_words // batches_a_shard)
        for first in batches:
            of_this_shard = chain([first], islice(batches, batches_a_shard - 1))
            shards.append(_write_shard(of_this_shard, is_parsed, store))
    write_text(ledger, json.dumps({"shards": shards, "columns": documents.columns, **findings.as_record()}))


def _is_written(ledger: Path, store: Path) -> bool:
    if not ledger.exists() or not documents_of(ledger).exists():
        return False
    return all(shard_file(store, row["shard"]).exists() for row in json.loads(ledger.read_text())["shards"])


def _write_groups(groups: dict[Path, list[File]], store: Path, shard_words: int, threads: int) -> None:
    """`groups` has each group under its ledger."""
    waiting = {ledger: group for ledger, group in groups.items() if not _is_written(ledger, store)}
    write = partial(_write_group, store=store, shard_words=shard_words)
    workers = min(threads, len(waiting))
    if workers > 1:
        with ProcessPoolExecutor(workers, initializer=stop_with_workflow) as pool:
            list(pool.map(write, waiting.keys(), waiting.values()))
    else:
        for ledger, group in waiting.items():
            write(ledger, group)


def _file_table(groups: Sequence[Sequence[File]], digest_of: FileMemo) -> pa.Table:
    rows = []
    for number, group in enumerate(groups):
        for place, file in enumerate(group):
            source = file.source
            name = os.fsencode(source.archive or source.path)
            path = name.decode(errors="replace")
            row = {
                "group": number,
                "file": place,
                "path": path,
                "sha256": digest_of(source.archive) if source.archive else file.digest,
                "path_bytes": name if path.encode() != name else None,
                "member": source.member and printable(source.member),
            }
            rows.append(row)
    return pa.Table.from_pylist(rows, FILES)


def _write_plan(ledgers: Sequence[Path], corpus: Sequence[CorpusEntry], plan: Path, documents: Path) -> None:
    shards = []
    findings = Findings()
    columns: dict[str, str] = {}
    for number, ledger in enumerate(ledgers):
        written = json.loads(ledger.read_text())
        shards += [row | {"group": number} for row in written["shards"]]
        findings.add_record(written)
        widen(columns, written["columns"])
    findings.require_few_broken_trees()
    if not shards:
        raise InputError(f"The corpus is empty: no words in {listed_paths(corpus)}")
    for note in findings.notes():
        print(note)
    write_table(plan, pa.Table.from_pylist(shards), skipped=findings.skipped)
    write_tables(documents, DOCUMENTS, in_groups(map(documents_of, ledgers)), columns=list(columns.items()))


def plan_shards(
    corpus: list[CorpusEntry],
    language: str,
    shard_words: int,
    reader_code: str,
    store: Path,
    digest_memo: Path,
    threads: int,
    plan: Path,
    files: Path,
    documents: Path,
) -> None:
    """`reader_code` is a fingerprint, so that a change to a reader voids the ledgers."""
    digest_of = FileMemo(digest_memo)
    with opened_corpus(corpus, language, digest_memo.with_name("unpacked")) as sources:
        groups = group_files([describe(source, digest_of(source.path)) for source in sources], shard_words)
        keys = [value_digest([reader_code, shard_words, [file.key for file in group]]) for group in groups]
        ledgers = [store / "groups" / f"{key}.json" for key in keys]
        _write_groups(dict(zip(ledgers, groups, strict=True)), store, shard_words, threads)
    _write_plan(ledgers, corpus, plan, documents)
    write_table(files, _file_table(groups, digest_of))
