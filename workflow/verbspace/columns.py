"""Work on a column of words through its distinct values, with no Python object for each row."""

from collections.abc import Callable, Collection, Sequence

import numpy as np
import pyarrow as pa


class Words:
    """A column of strings as numbers into a vocabulary."""

    def __init__(self, ids: np.ndarray, vocabulary: Sequence[str]) -> None:
        self.ids, self.vocabulary = ids, vocabulary

    @classmethod
    def of(cls, column: pa.Array | pa.ChunkedArray) -> "Words":
        array = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
        array = array.dictionary_encode()
        return cls(array.indices.to_numpy(), array.dictionary.to_numpy(zero_copy_only=False).tolist())

    def __getitem__(self, rows: np.ndarray) -> "Words":
        return Words(self.ids[rows], self.vocabulary)

    def numbers(self, number_of: Callable[[str], int]) -> np.ndarray:
        return np.array([number_of(word) for word in self.vocabulary], np.int32)[self.ids]

    def among(self, wanted: Collection[str]) -> np.ndarray:
        return np.array([word in wanted for word in self.vocabulary], bool)[self.ids]

    def mapped(self, change: Callable[[str], str]) -> "Words":
        merged: dict[str, int] = {}
        return Words(self.numbers(lambda word: merged.setdefault(change(word), len(merged))), list(merged))

    def replaced(self, rows: np.ndarray, others: "Words") -> "Words":
        """A copy with `others` at `rows`."""
        merged = {word: number for number, word in enumerate(self.vocabulary)}
        others, ids = others.compact(), self.ids.copy()
        ids[rows] = others.numbers(lambda word: merged.setdefault(word, len(merged)))
        return Words(ids, list(merged))

    def joined(self, others: "Words", join: Callable[[str, str], str]) -> "Words":
        pairs, ids = np.unique(self.ids.astype(np.int64) << 32 | others.ids, return_inverse=True)
        words = [join(self.vocabulary[pair >> 32], others.vocabulary[pair & 0xFFFFFFFF]) for pair in pairs.tolist()]
        return Words(ids, words).mapped(str)

    def compact(self) -> "Words":
        """Without the vocabulary's unused words."""
        used = np.bincount(self.ids, minlength=len(self.vocabulary)) > 0
        return Words((np.cumsum(used) - 1)[self.ids], [self.vocabulary[i] for i in np.flatnonzero(used).tolist()])

    def arrow(self) -> pa.Array:
        words = self.compact()
        return pa.DictionaryArray.from_arrays(words.ids.astype(np.int32), pa.array(words.vocabulary, pa.string()))
