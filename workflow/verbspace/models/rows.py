"""A bounded cache of dense rows, such as a word's cosine with every noun."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

CACHE_BYTES = 400_000_000
MAX_ROWS = 100_000
ROWS_AT_ONCE = 256


class Rows[Key: Hashable]:
    """`make(keys, out)` fills rows on demand, many at once. They are kept until the room runs out."""

    def __init__(self, width: int, make: Callable[[list[Key], np.ndarray], object]) -> None:
        height = min(MAX_ROWS, CACHE_BYTES // (4 * width + 1))
        self.rows = np.empty((height, width), np.float32)
        self.make = make
        self.place: dict[Key, int] = {}

    def places(self, keys: Sequence[Key]) -> np.ndarray:
        """Where in `rows` each key's row is, until the next call."""
        new = [key for key in dict.fromkeys(keys) if key not in self.place]
        if len(self.place) + len(new) > len(self.rows):
            self.place = {}
            new = list(dict.fromkeys(keys))
            if len(new) > len(self.rows):
                self.rows = np.empty((len(new), self.rows.shape[1]), np.float32)
        for start in range(0, len(new), ROWS_AT_ONCE):
            batch = new[start : start + ROWS_AT_ONCE]
            first = len(self.place)
            self.make(batch, self.rows[first : first + len(batch)])
            self.place.update(zip(batch, range(first, first + len(batch)), strict=True))
        return np.array([self.place[key] for key in keys], np.int64)

    def __getitem__(self, keys: Sequence[Key]) -> np.ndarray:
        places = self.places(keys)
        return self.rows[places]
