"""The step that trains one set of word vectors, by the function that its method names."""

from pathlib import Path

from verbspace.counts.vocabulary import scaled_threshold, token_count
from verbspace.io.files import scratch_folder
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
    with scratch_folder(out) as scratch:
        trained, notes = load_object(vectors.trainer)(stream, scratch, vectors)
    trained.write(out, **notes)
