"""Cut a corpus into shards, each named by its content.

Small files are packed by the leading bits of their digests, so a file that is added or removed
changes only the group that it falls in. A large file is a group of its own. Each group is read once,
and a ledger in the store spares it from being read again.
"""

import json
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import astuple
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from verbspace.corpus.batches import BATCH_WORDS, numbered, text_batches, tree_batches
from verbspace.corpus.sources import PARSED_FORMATS, Source, find_sources
from verbspace.digests import FileMemo, file_digest, value_digest
from verbspace.errors import InputError
from verbspace.parse.schema import PARSES, UNITS
from verbspace.step import stop_with_workflow
from verbspace.storage import write_table, write_tables, write_text
from verbspace.textfiles import OPENERS


class File(NamedTuple):
    digest: str
    key: str
    source: Source
    estimated_words: float


def _describe(source: Source, digest: str) -> File:
    source = source.settled()
    is_packed = source.path.suffix.lower() in OPENERS or source.format == "parquet"
    words = source.path.stat().st_size * (4 if is_packed else 1) / (40 if source.format in PARSED_FORMATS else 6)
    return File(digest, value_digest([digest, source.path.name, astuple(source)[1:]]), source, words)


def _pack(files: list[File], limit: int, bit: int = 79) -> Iterator[list[File]]:
    if len(files) <= 1 or bit < 0 or sum(file.estimated_words for file in files) <= limit:
        yield from [files] if files else []
        return
    for side in (0, 1):
        yield from _pack([file for file in files if int(file.key, 16) >> bit & 1 == side], limit, bit - 1)


def group_files(files: Sequence[File], shard_words: int) -> list[list[File]]:
    ordered = sorted(files, key=lambda file: file.key)
    groups = [[file] for file in ordered if file.estimated_words > shard_words / 2]
    small = [file for file in ordered if file.estimated_words <= shard_words / 2]
    for is_parsed in (False, True):
        groups += _pack([file for file in small if (file.source.format in PARSED_FORMATS) == is_parsed], shard_words)
    return sorted(groups, key=lambda group: group[0].key)


def _write_shards(sources: list[Source], store: Path, shard_words: int, ledger: Path) -> None:
    skipped: Counter[str] = Counter()
    is_parsed = sources[0].format in PARSED_FORMATS
    batches_per_shard = -(-shard_words // BATCH_WORDS)
    batches = (tree_batches if is_parsed else text_batches)(sources, skipped, shard_words // batches_per_shard)
    shards = []
    sizes: list[int] = []

    def measured(first: tuple[int, pa.Table]) -> Iterator[pa.Table]:
        for words, table in chain([first], islice(batches, batches_per_shard - 1)):
            sizes.append(words)
            yield table

    for first in batches:
        sizes.clear()
        unnamed = store / "shards" / f".{ledger.stem}.{os.getpid()}.part"
        tables = measured(first)
        write_tables(unnamed, PARSES if is_parsed else UNITS, numbered(tables) if is_parsed else tables)
        name = f"{'trees' if is_parsed else 'text'}-{file_digest(unnamed)[:20]}"
        path = unnamed.with_name(f"{name}.parquet")
        # An equal shard keeps its old time, so that nothing made from it looks stale.
        unnamed.unlink() if path.exists() else unnamed.rename(path)
        shards.append({"shard": name, "words": sum(sizes)})
    write_text(ledger, json.dumps({"shards": shards, "skipped": +skipped}))


def _is_done(ledger: Path, store: Path) -> bool:
    shards = json.loads(ledger.read_text())["shards"] if ledger.exists() else None
    return shards is not None and all((store / "shards" / f"{shard['shard']}.parquet").exists() for shard in shards)


def run(
    entries: list[dict[str, Any]],
    shard_words: int,
    readers: str,
    store: Path,
    memo: Path,
    plan: Path,
    files: Path,
    threads: int,
) -> None:
    digest_of = FileMemo(memo)
    groups = group_files([_describe(source, digest_of(source.path)) for source in find_sources(entries)], shard_words)
    names = [value_digest([readers, shard_words, [file.key for file in group]]) for group in groups]
    ledgers = [store / "groups" / f"{name}.json" for name in names]
    jobs = [
        ([file.source for file in group], store, shard_words, ledger)
        for ledger, group in dict(zip(ledgers, groups, strict=True)).items()
        if not _is_done(ledger, store)
    ]
    if min(threads, len(jobs)) > 1:
        with ProcessPoolExecutor(min(threads, len(jobs)), initializer=stop_with_workflow) as pool:
            list(pool.map(_write_shards, *zip(*jobs, strict=True)))
    else:
        for job in jobs:
            _write_shards(*job)

    records = [json.loads(ledger.read_text()) for ledger in ledgers]
    shards = [shard | {"group": number} for number, record in enumerate(records) for shard in record["shards"]]
    if not shards:
        raise InputError(f"The corpus is empty: no words in {', '.join(entry['path'] for entry in entries)}")
    skipped = sum((Counter(record["skipped"]) for record in records), Counter())
    write_table(plan, pa.Table.from_pylist(shards), skipped=skipped)
    listed = [
        {
            "group": number,
            "file": place,
            "path": os.fsencode(file.source.path).decode(errors="replace"),
            "sha256": file.digest,
        }
        for number, group in enumerate(groups)
        for place, file in enumerate(group)
    ]
    write_table(files, pa.Table.from_pylist(listed))
