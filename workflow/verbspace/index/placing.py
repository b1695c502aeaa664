"""Sort rows into a table that may not fit in memory, a shard at a time."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from verbspace.index.strings import starts_of
from verbspace.io.arrays import Blocks

BLOCK_ROWS = 1 << 22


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


class ScatteredTable:
    """Rows may come in any order. Each waits with its place in the file of its block, until the blocks are read."""

    def __init__(self, folder: Path, kind: np.dtype, size: int) -> None:
        folder.mkdir()
        self.kind = kind
        self.size = size
        self._waiting = np.dtype([("place", np.int32), ("row", np.void, kind.itemsize)])
        self._files = [folder / str(start) for start in range(0, size, BLOCK_ROWS)]

    def put(self, places: np.ndarray, rows: np.ndarray) -> None:
        order = np.argsort(places)
        blocks, places_in_block = np.divmod(places[order], BLOCK_ROWS)
        waiting = np.empty(len(rows), self._waiting)
        waiting["place"] = places_in_block
        waiting["row"] = rows.view(self._waiting["row"])[order]
        edges = np.searchsorted(blocks, range(1, len(self._files)))
        for path, of_block in zip(self._files, np.split(waiting, edges), strict=False):
            with path.open("ab") as file:
                file.write(of_block.tobytes())

    def _blocks(self) -> Iterator[np.ndarray]:
        for path in self._files:
            waiting = np.fromfile(path, self._waiting)
            path.unlink()
            block = np.empty(len(waiting), self._waiting["row"])
            block[waiting["place"]] = waiting["row"]
            yield block.view(self.kind)

    def blocks(self) -> Blocks:
        """They can be read once, after every place has been filled."""
        return Blocks(self.kind, self.size, self._blocks())


class GrowingColumn:
    """Values that come in order, and wait in a file."""

    def __init__(self, path: Path, kind: type) -> None:
        self._file = path.open("wb")
        self.path = path
        self.kind: np.dtype = np.dtype(kind)
        self.size = 0

    def extend(self, values: np.ndarray) -> None:
        self._file.write(values.astype(self.kind).tobytes())
        self.size += len(values)

    def blocks(self) -> Blocks:
        self._file.close()
        offsets = range(0, self.size * self.kind.itemsize, BLOCK_ROWS * self.kind.itemsize)
        parts = (np.fromfile(self.path, self.kind, BLOCK_ROWS, offset=offset) for offset in offsets)
        return Blocks(self.kind, self.size, parts)
