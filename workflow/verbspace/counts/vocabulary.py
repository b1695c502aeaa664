"""Word frequencies from the merged counts."""

from collections.abc import Collection, Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from verbspace.io.tables import read_table


def token_count(word_counts: Path) -> int:
    return int(pc.sum(read_table(word_counts, ["count"])["count"]).as_py())


def frequencies(
    counts: pa.Table, classes: Collection[str], min_count: int = 1, size: int | None = None
) -> dict[str, int]:
    """Most frequent first, and ties by word, up to `size` of them."""
    kept = counts.filter(pc.is_in(counts["class"], pa.array(classes)))
    totals = kept.group_by("word", use_threads=False).aggregate([("count", "sum")])
    frequent = totals.filter(pc.field("count_sum") >= min_count)
    ranked = frequent.sort_by([("count_sum", "descending"), ("word", "ascending")]).slice(0, size)
    return dict(zip(ranked["word"].to_pylist(), ranked["count_sum"].to_pylist(), strict=True))


def rows_of_words(counts: pa.Table, words: Sequence[str]) -> pa.Table:
    return counts.filter(pc.is_in(counts["word"], pa.array(words, pa.string())))


def scaled_threshold(tokens: int) -> int:
    """The `auto` least count: 5 at 12 million tokens and 20 at 118 million, up to Edelstein and Reichart's 50."""
    scaled = round(5 * (tokens / 12e6) ** 0.6)
    return min(50, max(1, scaled))
