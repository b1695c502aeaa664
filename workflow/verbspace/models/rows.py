"""A bounded cache of dense rows, such as a word's cosine with every noun."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

CACHE_BYTES = 400_000_000


class Rows:
    """`make(keys, out)` fills rows on demand, many at once. They are kept until the room runs out."""

    def __init__(self, width: int, make: Callable[[list[Any], np.ndarray], object]) -> None:
        self.rows, self.make = np.empty((min(100_000, CACHE_BYTES // (4 * width + 1)), width), np.float32), make
        self.place: dict[Hashable, int] = {}

    def places(self, keys: Sequence[Hashable]) -> np.ndarray:
        """Where in `rows` each key's row is, until the next call."""
        new = [key for key in dict.fromkeys(keys) if key not in self.place]
        if len(self.place) + len(new) > len(self.rows):
            self.place, new = {}, list(dict.fromkeys(keys))
            if len(new) > len(self.rows):
                self.rows = np.empty((len(new), self.rows.shape[1]), np.float32)
        for start in range(0, len(new), 256):
            some, first = new[start : start + 256], len(self.place)
            self.make(some, self.rows[first : first + len(some)])
            self.place.update(zip(some, range(first, first + len(some)), strict=True))
        return np.array([self.place[key] for key in keys], np.int64)

    def __getitem__(self, keys: Sequence[Hashable]) -> np.ndarray:
        places = self.places(keys)
        return self.rows[places]
