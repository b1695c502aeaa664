"""Mitchell and Lapata's simple distributional space: p(c | t) / p(c), Tsubaki et al.'s equation 1."""

from pathlib import Path
from typing import Any

import numpy as np

from verbspace.data.space import WordVectors
from verbspace.settings.vectors import Sds
from verbspace.vectors.stream import Stream
from verbspace.vectors.windows import dense, window_counts


def train(stream: Stream, scratch: Path, settings: Sds) -> tuple[WordVectors, dict[str, Any]]:
    columns = stream.frequent_contexts(settings.contexts)
    matrix = dense(window_counts(stream, columns, settings.window, scratch), len(stream.words), len(columns))
    matrix *= (stream.counts.sum() / stream.counts).astype(np.float32)[:, None]
    matrix /= stream.counts[columns].astype(np.float32)
    return WordVectors(stream.words, matrix), {}
