"""Number the words of all shards alike, and sort rows into one table by those numbers, a shard at a time."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.data.columns import Words
from verbspace.index.strings import starts_of
from verbspace.io.arrays import Arrays


class Vocabulary:
    """Made of each shard's own distinct words. `numbers` has their places in the sorted whole."""

    def __init__(self, of_shards: list[pa.Array]) -> None:
        all_words = Words.of(pa.chunked_array(of_shards, pa.string()))
        order = pc.sort_indices(all_words.vocabulary).to_numpy()
        self.words = all_words.vocabulary.take(order)
        places = np.argsort(order).astype(np.int32)[all_words.ids]
        self.numbers = np.split(places, np.cumsum(list(map(len, of_shards)))[:-1])

    def totals(self, of_shards: list[np.ndarray]) -> np.ndarray:
        """From a count for each of each shard's words."""
        totals = np.zeros(len(self.words), np.int64)
        for numbers, counts in zip(self.numbers, of_shards, strict=True):
            totals[numbers] += counts
        return totals

    def arrays(self, name: str) -> Arrays:
        """As `SortedWords` reads them."""
        content = np.frombuffer("".join(self.words.to_pylist()).encode(), np.uint8)
        return {name: content, f"{name}_starts": starts_of(pc.binary_length(self.words).to_numpy())}


class Buckets:
    """Gives rows their places in a table that is sorted by key. Within a key, they keep the order that they came in."""

    def __init__(self, sizes: np.ndarray) -> None:
        self.starts = starts_of(sizes)
        self._next = self.starts[:-1].copy()

    def places(self, keys: np.ndarray, widths: np.ndarray | int = 1) -> np.ndarray:
        """A row may take up several places, or none, and gets the first."""
        order = np.argsort(keys, kind="stable")
        sorted_keys = keys[order]
        taken = starts_of(np.broadcast_to(widths, len(keys))[order])
        places = np.empty(len(keys), np.int64)
        places[order] = self._next[sorted_keys] + taken[:-1] - taken[np.searchsorted(sorted_keys, sorted_keys)]
        np.add.at(self._next, keys, widths)
        return places
