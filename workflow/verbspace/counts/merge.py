"""The step that adds up the shards' counts, in memory that does not grow with their number.

DuckDB spills to disk, but on the rows of a billion words it runs out of memory all the same. So many rows are first
dealt into parts by ranges of their keys, and each part is added up alone.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from verbspace.data.counted import COUNTED
from verbspace.data.sentences import as_strings, concatenated
from verbspace.io.database import bounded_database
from verbspace.io.errors import InputError
from verbspace.io.files import scratch_folder
from verbspace.io.tables import GROUP_ROWS, open_table, row_count, table_writer, write_tables

ROWS_IN_PART = 12_000_000
SAMPLED_SHARDS = 8
SAMPLED_KEYS = 10_000


def _row_groups(layout: pq.FileMetaData, table: str) -> dict[int, int]:
    """The size of each that belongs to the table."""
    column = layout.schema.names.index("table")
    groups = {number: layout.row_group(number) for number in range(layout.num_row_groups)}
    return {number: group.num_rows for number, group in groups.items() if group.column(column).statistics.min == table}


def _keyed_rows(shard: Path, table: str) -> tuple[pa.Table, pa.Array]:
    """With a string for each row, which sorts as its keys do."""
    file = open_table(shard)
    rows = file.read_row_groups(_row_groups(file.metadata, table), [*COUNTED[table], "count"], use_threads=False)
    keys = {key: as_strings(rows[key]) for key in COUNTED[table]}
    return pa.table(keys | {"count": rows["count"]}), concatenated(*keys.values(), between="\0")


def _dealt(shards: Sequence[Path], table: str, part_count: int, schema: pa.Schema, folder: Path) -> list[Path]:
    """A file for each range of keys, in order."""
    sampled = shards[:: max(1, len(shards) // SAMPLED_SHARDS)]
    all_keys = (_keyed_rows(shard, table)[1] for shard in sampled)
    sample = pa.concat_arrays([keys[:: 1 + len(keys) // SAMPLED_KEYS] for keys in all_keys]).sort()
    edges = sample.take(np.arange(1, part_count) * len(sample) // part_count) if len(sample) else sample
    files = [folder / f"{part}.parquet" for part in range(part_count)]
    with ExitStack() as opened:
        writers = [opened.enter_context(table_writer(file, schema)) for file in files]
        for shard in shards:
            rows, keys = _keyed_rows(shard, table)
            parts = pc.search_sorted(edges, keys).to_numpy()
            for part, write in enumerate(writers):
                write(rows.take(np.flatnonzero(parts == part)))
    return files


def _sums(files: Sequence[Path], table: str, condition: str, spill: Path) -> Iterator[pa.Table]:
    keys = ", ".join(f'"{key}"' for key in COUNTED[table])
    query = (
        f"SELECT {keys}, sum(count)::BIGINT AS count FROM read_parquet(?, hive_partitioning = false) "
        f"WHERE {condition} GROUP BY ALL ORDER BY {keys}"
    )
    with bounded_database(spill) as database:
        yield from map(pa.table, database.sql(query, params=[list(map(str, files))]).to_arrow_reader(GROUP_ROWS))


def merge_counts(shards: list[Path], table: str, out: Path) -> None:
    schema = pa.schema({**dict.fromkeys(COUNTED[table], pa.string()), "count": pa.int64()})
    rows = sum(sum(_row_groups(open_table(shard).metadata, table).values()) for shard in shards)
    part_count = 1 + rows // ROWS_IN_PART
    with scratch_folder(out) as scratch:
        if part_count == 1:
            sums = _sums(shards, table, f"\"table\" = '{table}'", scratch / "spill")
        else:
            parts = _dealt(shards, table, part_count, schema, scratch)
            sums = (batch for part in parts for batch in _sums([part], table, "true", scratch / "spill"))
        write_tables(out, schema, sums)
    if table in ("pairs", "triples") and not row_count(out):
        raise InputError(
            "The corpus has no verbs with a subject or an object. Check that it is prose in the configured "
            "`language` or, if it is parsed, that its tags and labels are of a supported scheme."
        )
