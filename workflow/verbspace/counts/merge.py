"""Add up the shards' counts. DuckDB spills to disk, so memory is bounded however many there are."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import duckdb
import pyarrow as pa

from verbspace.corpus.shards import shard_files
from verbspace.counts.tables import COUNTED
from verbspace.errors import InputError
from verbspace.storage import open_table, write_tables

MEMORY_LIMIT = "1200MB"


def merge(files: list[Path], table: str, out: Path) -> None:
    keys = ", ".join(f'"{key}"' for key in COUNTED[table])
    spill = out.with_name(f".{out.name}.spill")
    shutil.rmtree(spill, ignore_errors=True)
    out.parent.mkdir(parents=True, exist_ok=True)
    settings = {"threads": "1", "memory_limit": MEMORY_LIMIT, "temp_directory": str(spill)}
    with duckdb.connect(config=dict(settings)) as database:
        database.execute("SET enable_progress_bar = false")
        reader = database.execute(
            f"SELECT {keys}, sum(count)::BIGINT AS count FROM read_parquet(?, hive_partitioning = false) "
            f"WHERE \"table\" = '{table}' GROUP BY ALL ORDER BY {keys}",
            [[str(file) for file in files]],
        ).to_arrow_reader(1 << 19)
        tables: Iterator[pa.Table] = (pa.table(batch) for batch in reader)
        write_tables(out, reader.schema, tables)


def run(plan: Path, folder: Path, table: str, out: Path, corpus_fraction: float) -> None:
    merge(shard_files(plan, folder, "counts", corpus_fraction), table, out)
    if table in ("pairs", "triples") and not open_table(out).metadata.num_rows:
        raise InputError(
            "The corpus has no verbs with a subject or an object. Check that it is prose in the configured "
            "`language` or, if it is parsed, that its tags and labels are of a supported scheme."
        )
