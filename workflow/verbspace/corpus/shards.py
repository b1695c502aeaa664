"""The plan of a corpus's shards, and where the store keeps them."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from verbspace.io.tables import read_table

# Starts the name of a shard of a corpus that came ready parsed.
TREES = "trees"
TEXT = "text"


class Shard(NamedTuple):
    name: str
    words: int
    group: int


def planned_shards(plan: Path, fraction: float = 1) -> list[Shard]:
    """Shards in canonical order, which is that of file digests: a leading fraction is a fair sample of files."""
    shards = [Shard(row["shard"], row["words"], row["group"]) for row in read_table(plan).to_pylist()]
    words_so_far = np.cumsum([shard.words for shard in shards])
    nearest_end = int(np.abs(words_so_far - fraction * words_so_far[-1]).argmin())
    return shards[: nearest_end + 1]


def planned_words(plan: Path, fraction: float = 1) -> int:
    return sum(shard.words for shard in planned_shards(plan, fraction))


def shard_file(store: Path, shard: str) -> Path:
    return store / "shards" / f"{shard}.parquet"


def documents_of(ledger: Path) -> Path:
    """A group's metadata lies beside its ledger."""
    return ledger.with_suffix(".parquet")


def lacks_shards(plan: Path, store: Path) -> bool:
    """Whether the store has been cleared since the plan was made."""
    return not all(shard_file(store, shard.name).exists() for shard in planned_shards(plan))


def parse_file(store: Path, parser: str, shard: str) -> Path:
    """A shard of a parsed corpus is its own parse."""
    if shard.startswith(TREES):
        return shard_file(store, shard)
    return store / "parses" / parser / f"{shard}.parquet"
