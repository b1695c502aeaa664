"""PPMI over window counts with smoothed contexts, reduced by randomised SVD: d = U sqrt(S)."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import linalg, sparse

from verbspace.data.pmi import positive_pmi, shares
from verbspace.data.space import WordVectors
from verbspace.settings.vectors import PpmiSvd
from verbspace.vectors.stream import Stream
from verbspace.vectors.windows import StoredBlocks, window_counts

OVERSAMPLING = 40
POWER_ITERATIONS = 3


def reduce(blocks: Sequence[sparse.csr_array], dimensions: int, seed: int) -> np.ndarray:
    """U sqrt(S) of a matrix that is given as blocks of rows, by subspace iteration on its columns."""
    columns = blocks[0].shape[1]
    basis = np.random.default_rng(seed).standard_normal((columns, min(columns, dimensions + OVERSAMPLING)), np.float32)
    for _ in range(POWER_ITERATIONS):
        product = sum(block.T @ (block @ basis) for block in blocks)
        basis = np.ascontiguousarray(linalg.qr(product, mode="economic")[0])
    image = np.concatenate([block @ basis for block in blocks])
    squares, rotation = np.linalg.eigh((image.T @ image).astype(np.float64))
    kept = np.flatnonzero(squares > 1e-6 * squares[-1])[::-1][:dimensions]
    # Fix each sign by the largest entry of its right singular vector.
    right = basis @ rotation[:, kept]
    signs = np.sign(right[np.abs(right).argmax(0), np.arange(len(kept))])
    return np.asarray(image @ (rotation[:, kept] * signs / squares[kept] ** 0.25).astype(np.float32))


def weighted(blocks: Sequence[sparse.csr_array], smoothing: float) -> Iterator[sparse.csr_array]:
    """From blocks of counts to blocks of PPMI."""
    column_totals = sum(np.bincount(block.indices, block.data, block.shape[1]) for block in blocks)
    p_context = shares(np.asarray(column_totals), smoothing)
    for block in blocks:
        yield positive_pmi(block, 1, block.astype(np.float64).sum(1), p_context)


def train(stream: Stream, scratch: Path, settings: PpmiSvd) -> tuple[WordVectors, dict[str, Any]]:
    contexts = np.arange(min(settings.contexts, len(stream.words)))
    counts = StoredBlocks(window_counts(stream, contexts, settings.window, scratch), scratch / "counts")
    ppmi = StoredBlocks(weighted(counts, settings.smoothing), scratch / "ppmi")
    return WordVectors(stream.words, reduce(ppmi, settings.dimensions, settings.seed)), {}
