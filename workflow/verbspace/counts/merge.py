"""The step that adds up the shards' counts. DuckDB spills to disk, so memory is bounded however many there are."""

from pathlib import Path

import pyarrow as pa

from verbspace.data.counted import COUNTED
from verbspace.io.database import bounded_database
from verbspace.io.errors import InputError
from verbspace.io.files import scratch_folder
from verbspace.io.tables import GROUP_ROWS, row_count, write_tables


def merge_counts(shards: list[Path], table: str, out: Path) -> None:
    keys = ", ".join(f'"{key}"' for key in COUNTED[table])
    query = (
        f"SELECT {keys}, sum(count)::BIGINT AS count FROM read_parquet(?, hive_partitioning = false) "
        f"WHERE \"table\" = '{table}' GROUP BY ALL ORDER BY {keys}"
    )
    with scratch_folder(out) as spill, bounded_database(spill) as database:
        batches = database.sql(query, params=[[str(shard) for shard in shards]]).to_arrow_reader(GROUP_ROWS)
        write_tables(out, batches.schema, map(pa.table, batches))
    if table in ("pairs", "triples") and not row_count(out):
        raise InputError(
            "The corpus has no verbs with a subject or an object. Check that it is prose in the configured "
            "`language` or, if it is parsed, that its tags and labels are of a supported scheme."
        )
