"""The step that adds up the shards' counts. DuckDB spills to disk, so memory is bounded however many there are."""

import shutil
from pathlib import Path

import duckdb
import pyarrow as pa

from verbspace.data.counted import COUNTED
from verbspace.io.errors import InputError
from verbspace.io.tables import GROUP_ROWS, row_count, write_tables

MEMORY_LIMIT = "1200MB"


def merge_counts(shards: list[Path], table: str, out: Path) -> None:
    keys = ", ".join(f'"{key}"' for key in COUNTED[table])
    query = (
        f"SELECT {keys}, sum(count)::BIGINT AS count FROM read_parquet(?, hive_partitioning = false) "
        f"WHERE \"table\" = '{table}' GROUP BY ALL ORDER BY {keys}"
    )
    spill = out.with_name(f".{out.name}.spill")
    shutil.rmtree(spill, ignore_errors=True)
    out.parent.mkdir(parents=True, exist_ok=True)
    with duckdb.connect(config={"threads": 1, "memory_limit": MEMORY_LIMIT, "temp_directory": str(spill)}) as database:
        database.execute("SET enable_progress_bar = false")
        batches = database.sql(query, params=[[str(shard) for shard in shards]]).to_arrow_reader(GROUP_ROWS)
        write_tables(out, batches.schema, map(pa.table, batches))
    if table in ("pairs", "triples") and not row_count(out):
        raise InputError(
            "The corpus has no verbs with a subject or an object. Check that it is prose in the configured "
            "`language` or, if it is parsed, that its tags and labels are of a supported scheme."
        )
