"""The step that trains one set of word vectors, by the function that its method names."""

import shutil
from pathlib import Path

from verbspace.counts.vocabulary import scaled_threshold, token_count
from verbspace.io.imports import load_object
from verbspace.settings.vectors import TrainedEntry
from verbspace.vectors.stream import Stream

MAX_AUTO_MIN_COUNT = 5


def train_vectors(lemmas: list[Path], word_counts: Path, language: str, vectors: TrainedEntry, out: Path) -> None:
    if vectors.min_count == "auto":
        min_count = min(MAX_AUTO_MIN_COUNT, scaled_threshold(token_count(word_counts)))
    else:
        min_count = vectors.min_count
    stream = Stream(lemmas, word_counts, language, vectors.stream, min_count, vectors.max_words)
    # A fixed name, so that the next run clears what a killed one left.
    scratch = out.with_name(f".{out.name}.scratch")
    scratch.mkdir(parents=True, exist_ok=True)
    try:
        trained, notes = load_object(vectors.trainer)(stream, scratch, vectors)
    finally:
        shutil.rmtree(scratch)
    trained.write(out, **notes)
