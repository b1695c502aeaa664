"""Work on long columns of words through their distinct values, with no Python object for each row."""

from collections.abc import Callable, Collection, Iterable, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.io.arrow import number_array, string_array

# Up to this many, to compare a column with each word is quicker than to look up each row.
FEW_WORDS = 6


def truths(array: pa.Array | pa.ChunkedArray) -> np.ndarray:
    return np.asarray(array.to_numpy(zero_copy_only=False), bool)


def numbered_values(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A number for each value, and the distinct values in the order of those numbers. It hashes, and does not sort."""
    encoded = number_array(values).dictionary_encode()
    return encoded.indices.to_numpy(), encoded.dictionary.to_numpy()


class Words:
    """A column of strings as numbers into a vocabulary."""

    def __init__(self, ids: np.ndarray, vocabulary: Sequence[str] | pa.Array) -> None:
        self.ids = ids
        self.vocabulary: pa.Array = vocabulary if isinstance(vocabulary, pa.Array) else string_array(vocabulary)

    @classmethod
    def of(cls, column: pa.Array | pa.ChunkedArray | list[str]) -> Words:
        if isinstance(column, list):
            column = pa.array(column, pa.string())
        array = column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column
        encoded = array.dictionary_encode()
        return cls(encoded.indices.to_numpy(), encoded.dictionary)

    def __getitem__(self, rows: np.ndarray) -> Words:
        return Words(self.ids[rows], self.vocabulary)

    def strings(self) -> pa.Array:
        return self.vocabulary.take(number_array(self.ids))

    def tolist(self) -> list[str]:
        words: list[str] = self.strings().to_numpy(zero_copy_only=False).tolist()
        return words

    def distinct(self) -> list[str]:
        words: list[str] = self.vocabulary.to_numpy(zero_copy_only=False).tolist()
        return words

    def numbers(self, number_of: Callable[[str], int], dtype: type = np.int32) -> np.ndarray:
        return np.fromiter(map(number_of, self.distinct()), dtype, len(self.vocabulary)).take(self.ids)

    def computed(self, compute: Callable[[pa.Array], pa.Array]) -> np.ndarray:
        """As `numbers`, by a function of Arrow's, which is far quicker on a large vocabulary."""
        return np.asarray(compute(self.vocabulary).to_numpy(zero_copy_only=False).take(self.ids))

    def among(self, wanted: Collection[str]) -> np.ndarray:
        is_wanted = truths(pc.is_in(self.vocabulary, string_array(list(wanted))))
        if is_wanted.sum() > FEW_WORDS:
            return is_wanted.take(self.ids)
        found = np.zeros(len(self.ids), bool)
        for number in np.flatnonzero(is_wanted).tolist():
            found |= self.ids == number
        return found

    def mapped(self, change: Callable[[str], str], only: pa.Array | None = None) -> Words:
        """`only` says which words of the vocabulary may change, if not all."""
        if only is None:
            return Words.of(list(map(change, self.distinct())))[self.ids]
        changed = map(change, self.vocabulary.filter(only).to_numpy(zero_copy_only=False))
        return Words.of(pc.replace_with_mask(self.vocabulary, only, pa.array(list(changed), pa.string())))[self.ids]

    def lowered(self, change: Callable[[str], str] = str.lower) -> Words:
        """Mapped by a `change` that does no more than lower the case of a word of visible ASCII."""
        is_plain = pc.and_not(pc.ascii_is_printable(self.vocabulary), pc.match_substring(self.vocabulary, " "))
        lowered = pc.if_else(is_plain, pc.ascii_lower(self.vocabulary), self.vocabulary)
        return Words(self.ids, lowered).mapped(change, only=pc.invert(is_plain))

    def replaced(self, rows: np.ndarray, others: Words) -> Words:
        """A copy with `others` at `rows`."""
        if not len(rows):
            return self
        others = others.compact()
        merged = Words.of(pa.concat_arrays([self.vocabulary, others.vocabulary]))
        ids = merged.ids.take(self.ids)
        ids[rows] = merged.ids[len(self.vocabulary) :].take(others.ids)
        return Words(ids, merged.vocabulary)

    def joined(self, others: Words, join: Callable[[str, str], str]) -> Words:
        ids, pairs = numbered_values(self.ids.astype(np.int64) << 32 | others.ids)
        lefts = Words(pairs >> 32, self.vocabulary).tolist()
        rights = Words(pairs & 0xFFFFFFFF, others.vocabulary).tolist()
        return Words.of(list(map(join, lefts, rights, strict=True)))[ids]

    def compact(self) -> Words:
        """Without the vocabulary's unused words."""
        is_used = np.zeros(len(self.vocabulary), bool)
        is_used[self.ids] = True
        new_ids = np.cumsum(is_used, dtype=np.int32) - 1
        return Words(new_ids.take(self.ids), self.vocabulary.take(number_array(np.flatnonzero(is_used))))

    def arrow(self) -> pa.Array:
        words = self.compact()
        return pa.DictionaryArray.from_arrays(number_array(words.ids), words.vocabulary)


def column_rows(column: pa.ChunkedArray, words: pa.Array) -> np.ndarray:
    """Each entry's place among `words`, or -1."""
    encoded = column.combine_chunks().dictionary_encode()
    places = pc.index_in(encoded.dictionary, words).fill_null(-1).to_numpy()
    return np.asarray(places[encoded.indices.to_numpy()])


def sorted_rows(column: Words, sorted_words: pa.Array) -> np.ndarray:
    """As `column_rows`, for words that are all there. Its time hardly grows with their number."""
    return np.asarray(pc.search_sorted(sorted_words, column.vocabulary).to_numpy().astype(np.int32)[column.ids])


def sorted_words(columns: Iterable[pa.ChunkedArray]) -> pa.Array:
    pieces = [pa.array([], pa.string())]
    for column in columns:
        pieces.append(column.unique())
        # New pieces wait until they are as large as the rest, so the work does not grow as the square.
        if sum(map(len, pieces)) > 2 * len(pieces[0]):
            pieces = [pa.chunked_array(pieces).unique()]
    return pa.chunked_array(pieces).unique().sort()


def joined_numbers(parts: Iterable[np.ndarray]) -> np.ndarray:
    """There may be none."""
    return np.concatenate([np.zeros(0, np.int32), *parts])


def ranges(starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """The numbers from each start up to its end, one range after another."""
    sizes = ends - starts
    return np.asarray(np.repeat(ends - np.cumsum(sizes), sizes) + np.arange(sizes.sum()))


def matching_rows(keys: np.ndarray, sorted_keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Every pair of positions at which the two arrays hold the same key."""
    starts = np.searchsorted(sorted_keys, keys)
    ends = np.searchsorted(sorted_keys, keys, "right")
    return np.repeat(np.arange(len(keys)), ends - starts), ranges(starts, ends)
