"""Where each key stands in a sequence, for models that work a word at a time."""

from collections.abc import Hashable, Iterable, Iterator

import numpy as np


def places_by_key[Key: Hashable](keys: Iterable[Key]) -> dict[Key, list[int]]:
    places: dict[Key, list[int]] = {}
    for place, key in enumerate(keys):
        places.setdefault(key, []).append(place)
    return places


def places_of(words: np.ndarray, ids: np.ndarray) -> Iterator[np.ndarray]:
    """For each of the words, where `ids` has it."""
    order = np.argsort(ids, kind="stable")
    starts = np.searchsorted(ids[order], words)
    ends = np.searchsorted(ids[order], words, "right")
    return (order[start:end] for start, end in zip(starts, ends, strict=True))
