"""Work on long columns of words through their distinct values, with no Python object for each row."""

from collections.abc import Callable, Collection, Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc


class Words:
    """A column of strings as numbers into a vocabulary."""

    def __init__(self, ids: np.ndarray, vocabulary: Sequence[str]) -> None:
        self.ids = ids
        self.vocabulary = vocabulary

    @classmethod
    def of(cls, column: pa.Array | pa.ChunkedArray) -> "Words":
        array = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
        encoded = array.dictionary_encode()
        return cls(encoded.indices.to_numpy(), encoded.dictionary.to_numpy(zero_copy_only=False).tolist())

    def __getitem__(self, rows: np.ndarray) -> "Words":
        return Words(self.ids[rows], self.vocabulary)

    def numbers(self, number_of: Callable[[str], int]) -> np.ndarray:
        return np.array([number_of(word) for word in self.vocabulary], np.int32)[self.ids]

    def among(self, wanted: Collection[str]) -> np.ndarray:
        return np.array([word in wanted for word in self.vocabulary], bool)[self.ids]

    def mapped(self, change: Callable[[str], str]) -> "Words":
        merged: dict[str, int] = {}
        ids = self.numbers(lambda word: merged.setdefault(change(word), len(merged)))
        return Words(ids, list(merged))

    def replaced(self, rows: np.ndarray, others: "Words") -> "Words":
        """A copy with `others` at `rows`."""
        merged = {word: number for number, word in enumerate(self.vocabulary)}
        ids = self.ids.copy()
        ids[rows] = others.compact().numbers(lambda word: merged.setdefault(word, len(merged)))
        return Words(ids, list(merged))

    def joined(self, others: "Words", join: Callable[[str, str], str]) -> "Words":
        both_ids = self.ids.astype(np.int64) << 32 | others.ids
        pairs, ids = np.unique(both_ids, return_inverse=True)
        words = [join(self.vocabulary[pair >> 32], others.vocabulary[pair & 0xFFFFFFFF]) for pair in pairs.tolist()]
        # Two pairs can join into one word, and mapping merges them.
        return Words(ids, words).mapped(str)

    def compact(self) -> "Words":
        """Without the vocabulary's unused words."""
        is_used = np.bincount(self.ids, minlength=len(self.vocabulary)) > 0
        new_ids = np.cumsum(is_used) - 1
        return Words(new_ids[self.ids], [self.vocabulary[old] for old in np.flatnonzero(is_used).tolist()])

    def arrow(self) -> pa.Array:
        words = self.compact()
        return pa.DictionaryArray.from_arrays(words.ids.astype(np.int32), pa.array(words.vocabulary, pa.string()))


def column_rows(column: pa.ChunkedArray, words: pa.Array) -> np.ndarray:
    """Each entry's place among `words`, or -1."""
    encoded = column.combine_chunks().dictionary_encode()
    places = pc.index_in(encoded.dictionary, words).fill_null(-1).to_numpy()
    return np.asarray(places[encoded.indices.to_numpy()])


def sorted_words(columns: Iterable[pa.ChunkedArray]) -> pa.Array:
    words = pa.array([], pa.string())
    for column in columns:
        words = pa.chunked_array([words, *column.chunks], pa.string()).unique()
    return words.sort()


def matching_rows(keys: np.ndarray, sorted_keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every pair of positions at which the two arrays hold the same key."""
    starts = np.searchsorted(sorted_keys, keys)
    ends = np.searchsorted(sorted_keys, keys, "right")
    sizes = ends - starts
    in_keys = np.repeat(np.arange(len(keys)), sizes)
    in_sorted = np.repeat(ends - np.cumsum(sizes), sizes) + np.arange(sizes.sum())
    return in_keys, in_sorted
