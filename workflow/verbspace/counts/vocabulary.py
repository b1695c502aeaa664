"""Word frequencies from the merged counts."""

from collections.abc import Collection
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from verbspace.storage import read_table


def token_count(words: Path) -> int:
    return int(pc.sum(read_table(words, ["count"])["count"]).as_py())


def frequencies(counts: pa.Table, classes: Collection[str], min_count: int = 1) -> dict[str, int]:
    """Most frequent first, and ties by word."""
    kept = counts.filter(pc.is_in(counts["class"], pa.array(classes)))
    totals = kept.group_by("word", use_threads=False).aggregate([("count", "sum")])
    totals = totals.filter(pc.field("count_sum") >= min_count).sort_by(
        [("count_sum", "descending"), ("word", "ascending")]
    )
    return dict(zip(totals["word"].to_pylist(), totals["count_sum"].to_pylist(), strict=True))


def scaled_threshold(setting: int | str, tokens: int) -> int:
    """`auto` gives 5 at 12 million tokens and 20 at 118 million, up to Edelstein and Reichart's 50."""
    return int(setting) if setting != "auto" else min(50, max(1, round(5 * (tokens / 12e6) ** 0.6)))
