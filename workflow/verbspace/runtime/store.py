"""Which files of a store its runs still use, and which can go."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from verbspace.corpus.shards import TEXT, TREES, documents_of, parse_file, planned_shards, shard_file
from verbspace.data.record import RunRecord
from verbspace.io.digests import value_digest
from verbspace.io.files import read_record, write_record
from verbspace.io.folders import is_run_folder
from verbspace.runtime.user_files import download_urls
from verbspace.settings.root import Settings

# The names that we give. Nothing else is ever removed.
DIGEST = "[0-9a-f]{20}"
SHARD_NAME = rf"({TEXT}|{TREES})-{DIGEST}\.parquet"
OUR_FILES = re.compile(rf"shards/{SHARD_NAME}|parses/{DIGEST}/{SHARD_NAME}|downloads/[0-9a-f]{{8}}-[^/]*")
LEDGER_NAME = re.compile(rf"{DIGEST}\.json")


class Tenant(NamedTuple):
    """A run that uses a store."""

    folder: Path
    parser: str
    downloads: list[str]

    @classmethod
    def of(cls, folder: Path, settings: Settings, parser: str) -> Tenant:
        return cls(folder, parser, list(download_urls(settings)))

    @classmethod
    def of_finished(cls, folder: Path) -> Tenant:
        record = RunRecord.read(folder / "config.json")
        return cls.of(folder, record.settings, record.parser)

    def files_in(self, store: Path) -> Iterator[Path]:
        yield from (store / "downloads" / name for name in self.downloads)
        plan = self.folder / "corpus/shards.parquet"
        for shard in planned_shards(plan) if plan.exists() else ():
            yield shard_file(store, shard.name)
            yield parse_file(store, self.parser, shard.name)


def sign_in(store: Path, tenant: Tenant) -> None:
    write_record(store / "runs" / f"{value_digest(tenant.folder)}.json", tenant._asdict())


def tenants(store: Path) -> list[Tenant]:
    """Those that have signed in and are still there."""
    entries = map(read_record, sorted(store.glob("runs/*.json")))
    signed_in = [Tenant(Path(entry["folder"]), entry["parser"], entry["downloads"]) for entry in entries]
    return [tenant for tenant in signed_in if is_run_folder(tenant.folder)]


def unused_files(store: Path, users: Iterable[Tenant]) -> list[Path]:
    used = {file for tenant in users for file in tenant.files_in(store)}
    files = [file for part in ("shards", "parses", "downloads") for file in sorted((store / part).rglob("*"))]
    unused = [file for file in files if OUR_FILES.fullmatch(str(file.relative_to(store))) and file not in used]
    for ledger in sorted(store.glob("groups/*.json")):
        if LEDGER_NAME.fullmatch(ledger.name):
            shards = [shard_file(store, row["shard"]) for row in json.loads(ledger.read_text())["shards"]]
            if not used.issuperset(shards):
                unused += filter(Path.exists, (ledger, documents_of(ledger)))
    return unused


def remove_files(store: Path, files: Iterable[Path]) -> None:
    for file in files:
        file.unlink(missing_ok=True)
    for of_one_parser in store.glob("parses/*"):
        with suppress(OSError):
            of_one_parser.rmdir()
