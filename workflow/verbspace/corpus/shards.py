"""Reading the shard plan."""

from pathlib import Path

import numpy as np

from verbspace.storage import read_table


def planned_shards(plan: Path, fraction: float = 1) -> list[str]:
    """Shards in canonical order, which is that of file digests: a leading fraction is a fair sample of files."""
    table = read_table(plan)
    words = np.cumsum(table["words"].to_pylist())
    return list(table["shard"].to_pylist()[: int(np.abs(words - fraction * words[-1]).argmin()) + 1])


def shard_files(plan: Path, folder: Path, kind: str, fraction: float = 1) -> list[Path]:
    return [folder / f"{shard}.{kind}.parquet" for shard in planned_shards(plan, fraction)]


def parse_file(store: Path, parser: str, shard: str) -> Path:
    """A shard of a parsed corpus is its own parse."""
    return store / ("shards" if shard.startswith("trees-") else f"parses/{parser}") / f"{shard}.parquet"
