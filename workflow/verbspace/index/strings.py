"""Long lists of strings in mapped arrays. Reading one string reads no other."""

from bisect import bisect_left
from collections.abc import Sequence
from compression import zstd
from functools import lru_cache

import numpy as np

from verbspace.io.arrays import Arrays

SENTENCES_IN_BLOCK = 32
CACHED_BLOCKS = 64
SEPARATOR = "\0"
LAST_CHARACTER = chr(0x10FFFF)


class Pieces:
    """The bytes of `NAME`, cut at `NAME_starts`."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._content = memoryview(arrays[name].data)
        self._starts = memoryview(arrays[f"{name}_starts"].data)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def piece(self, number: int) -> bytes:
        return bytes(self._content[self._starts[number] : self._starts[number + 1]])


class SortedWords(Pieces):
    def __getitem__(self, number: int) -> str:
        return self.piece(number).decode()

    def between(self, first: str, last: str) -> range:
        return range(bisect_left(self, first), bisect_left(self, last))

    def starting_with(self, prefix: str) -> range:
        return self.between(prefix, prefix + LAST_CHARACTER)

    def equal_to(self, word: str) -> range:
        return self.between(word, word + SEPARATOR)


def packed_block(sentences: Sequence[str]) -> bytes:
    return zstd.compress(SEPARATOR.join(text.replace(SEPARATOR, " ") for text in sentences).encode())


class Sentences(Pieces):
    """Each piece is a block of SENTENCES_IN_BLOCK."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        super().__init__(arrays, name)
        self._block = lru_cache(CACHED_BLOCKS)(self._unpacked)

    def _unpacked(self, number: int) -> list[bytes]:
        return zstd.decompress(self.piece(number)).split(SEPARATOR.encode())

    def __getitem__(self, number: int) -> str:
        block, place = divmod(number, SENTENCES_IN_BLOCK)
        return self._block(block)[place].decode()


def starts_of(sizes: Sequence[int] | np.ndarray) -> np.ndarray:
    """Where each of some consecutive runs starts, and where the last ends."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])
