"""Counts of context words within a window, in memory that does not grow with the corpus."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from verbspace.data.kernels import kernel
from verbspace.vectors.stream import Stream

BLOCK_CELLS = 1 << 26


@kernel
def _count(ids: np.ndarray, column_of: np.ndarray, window: int, first: int, block: np.ndarray) -> None:
    """`ids` has a -1 at each end of each sentence."""
    for place in range(len(ids)):
        row = ids[place] - first
        if 0 <= row < len(block):
            for step in (-1, 1):
                for distance in range(1, window + 1):
                    neighbour = ids[place + step * distance]
                    if neighbour < 0:
                        break
                    if column_of[neighbour] >= 0:
                        block[row, column_of[neighbour]] += 1


@kernel
def _drain(block: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The block in CSR form. It is left zero."""
    size = np.count_nonzero(block)
    data = np.empty(size + 1, np.float32)
    indices = np.empty(size + 1, np.int32)
    indptr = np.zeros(len(block) + 1, np.int32)
    filled = 0
    for row in range(len(block)):
        for column in range(block.shape[1]):
            # A zero is written too, and then written over: a branch here would be mispredicted too often.
            data[filled] = block[row, column]
            indices[filled] = column
            filled += block[row, column] > 0
            block[row, column] = 0
        indptr[row + 1] = filled
    return data[:size], indices[:size], indptr


class Spool:
    """The stream as numbers in a nameless file, for many quick passes. A -1 bounds each sentence."""

    def __init__(self, stream: Stream, scratch: Path) -> None:
        self.file = tempfile.TemporaryFile(dir=scratch)  # noqa: SIM115
        self.sizes = []
        for ids, sentences in stream:
            bounds = np.concatenate([[0], np.flatnonzero(np.diff(sentences)) + 1, [len(ids)]])
            marked = np.insert(ids, bounds, -1).astype(np.int32)
            self.file.write(marked.tobytes())
            self.sizes.append(marked.nbytes)
        self.starts = np.cumsum([0, *self.sizes])

    def batch(self, number: int) -> np.ndarray:
        self.file.seek(self.starts[number])
        return np.frombuffer(self.file.read(self.sizes[number]), np.int32)

    def __len__(self) -> int:
        return len(self.sizes)


def window_counts(stream: Stream, contexts: np.ndarray, window: int, scratch: Path) -> Iterator[sparse.csr_array]:
    """Yield the word-by-context table in blocks of rows, with a pass over the stream for each."""
    column_of = np.full(len(stream.words), -1, np.int32)
    column_of[contexts] = np.arange(len(contexts))
    spool = Spool(stream, scratch)
    block = np.zeros((min(len(column_of), BLOCK_CELLS // len(contexts)), len(contexts)), np.uint32)
    with spool.file:
        for first in range(0, len(column_of), len(block)):
            rows = block[: len(column_of) - first]
            for number in range(len(spool)):
                _count(spool.batch(number), column_of, window, first, rows)
            yield sparse.csr_array(_drain(rows), shape=rows.shape)


class StoredBlocks(Sequence[sparse.csr_array]):
    """Blocks of a sparse table that wait in files, so that memory holds one at a time."""

    def __init__(self, blocks: Iterable[sparse.csr_array], folder: Path) -> None:
        folder.mkdir()
        self.files: list[Path] = []
        for number, block in enumerate(blocks):
            self.files.append(folder / f"{number}.npz")
            sparse.save_npz(self.files[-1], block, compressed=False)

    def __len__(self) -> int:
        return len(self.files)

    def __getitem__(self, number: Any) -> Any:
        return sparse.load_npz(self.files[number])


def dense(blocks: Iterable[sparse.csr_array], height: int, width: int) -> np.ndarray:
    matrix = np.empty((height, width), np.float32)
    filled = 0
    for block in blocks:
        block.toarray(out=matrix[filled : filled + block.shape[0]])
        filled += block.shape[0]
    return matrix
