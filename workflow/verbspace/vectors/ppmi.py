"""PPMI of the most frequent contexts, unreduced: the non-negative vectors that the categorical models were built on."""

from pathlib import Path
from typing import Any

from verbspace.data.space import WordVectors
from verbspace.settings.vectors import Nmf, Ppmi
from verbspace.vectors.ppmi_svd import weighted
from verbspace.vectors.stream import Stream
from verbspace.vectors.windows import dense, window_counts


def train(stream: Stream, scratch: Path, settings: Ppmi | Nmf) -> tuple[WordVectors, dict[str, Any]]:
    contexts = stream.frequent_contexts(settings.contexts)
    counts = list(window_counts(stream, contexts, settings.window, scratch))
    return WordVectors(stream.words, dense(weighted(counts, smoothing=1), len(stream.words), len(contexts))), {}
