"""Mitchell and Lapata's simple distributional space: p(c | t) / p(c), Tsubaki et al.'s equation 1."""

from pathlib import Path
from typing import Any

import numpy as np

from verbspace.vectors.space import WordVectors
from verbspace.vectors.stream import Stream
from verbspace.vectors.windows import window_counts


def train(stream: Stream, scratch: Path, window: int, contexts: int) -> tuple[WordVectors, dict[str, Any]]:
    columns = stream.frequent_contexts(contexts)
    matrix, filled = np.empty((len(stream.words), len(columns)), np.float32), 0
    for block in window_counts(stream, columns, window, scratch):
        block.toarray(out=matrix[filled : filled + block.shape[0]])
        filled += block.shape[0]
    matrix *= (stream.counts.sum() / stream.counts).astype(np.float32)[:, None]
    matrix /= stream.counts[columns].astype(np.float32)
    return WordVectors(stream.words, matrix), {}
