"""The windows that the NLM is trained on, and those that are held out to say when it has converged."""

from collections.abc import Iterator

import numpy as np

from verbspace.io.errors import InputError
from verbspace.settings.vectors import Nlm
from verbspace.vectors.nlm_network import Windows
from verbspace.vectors.windows import Spool

BATCH = 512
HELD_OUT_EVERY = 50
# So many parts of the corpus are shuffled together that a batch is a fair sample of all of it.
POOLED_PARTS = 40


def _chances_to_keep(counts: np.ndarray, sample: float) -> np.ndarray:
    """Frequent words are thinned as in word2vec."""
    if not sample:
        return np.ones(len(counts))
    return np.asarray(np.sqrt(max(sample * counts.sum(), 100) / counts))


class Examples:
    """Each word is the target of a window. Past a sentence's ends stands word -1, which has a vector of its own."""

    def __init__(self, spool: Spool, counts: np.ndarray, settings: Nlm, random: np.random.Generator) -> None:
        self.spool = spool
        self.chances = _chances_to_keep(counts, settings.sample)
        self.corruptions = settings.corruptions
        self.random = random
        target = settings.window - 1 if settings.corrupt == "last" else settings.window // 2
        self.offsets = np.delete(np.arange(settings.window), target) - target
        self.padding = max(1, target)

    def _pools(self) -> list[np.ndarray]:
        return np.array_split(self.random.permutation(len(self.spool)), max(1, len(self.spool) // POOLED_PARTS))

    def _thinned(self, part: int, held_out: bool) -> np.ndarray:
        ids = self.spool.batch(part)
        is_bound = ids < 0
        is_held_out = np.cumsum(is_bound) % HELD_OUT_EVERY == 1
        is_kept = (is_held_out == held_out) & (self.random.random(len(ids)) < self.chances[ids])
        return np.repeat(ids, np.where(is_bound, self.padding, is_kept))

    def _batches(self, pool: np.ndarray, held_out: bool) -> Iterator[Windows]:
        ids = np.concatenate([self._thinned(part, held_out) for part in pool])
        places = self.random.permutation(np.flatnonzero(ids >= 0))
        if len(places) <= self.corruptions:
            raise InputError("The corpus is too small for the NLM: it needs a few hundred sentences")
        for batch in np.array_split(places, max(1, len(places) // BATCH)):
            yield Windows(ids[batch[:, None] + self.offsets], ids[batch])

    def held_out(self) -> list[Windows]:
        return list(self._batches(self._pools()[0], held_out=True))

    def without_end(self) -> Iterator[Windows]:
        while True:
            for pool in self._pools():
                yield from self._batches(pool, held_out=False)
