"""Skip-gram with negative sampling, by gensim."""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from verbspace.data.space import WordVectors
from verbspace.settings.vectors import Skipgram
from verbspace.vectors.stream import Stream


class _Progress(CallbackAny2Vec):
    done = 0

    def on_epoch_end(self, model: Word2Vec) -> None:
        self.done += 1
        if model.corpus_total_words > 1e6:
            print(f"Skip-gram: pass {self.done} of {model.epochs} done", file=sys.stderr)


def _write_numbers(stream: Stream, path: Path) -> None:
    """A sentence a line, each word as its number. gensim reads such a file without holding the GIL."""
    size = len(stream.words)
    # Each number with a space after it, then each with a line break.
    spelled = pa.array([f"{number}{end}" for end in " \n" for number in range(size)])
    with path.open("wb") as file:
        for ids, sentences in stream:
            ends_sentence = np.diff(sentences, append=-1) != 0
            text = spelled.take(np.where(ends_sentence, ids + size, ids))
            _, offsets, data = text.buffers()
            file.write(data[: np.frombuffer(offsets, np.int32)[len(text)]])


def _auto_passes(tokens: int) -> int:
    """8 for a small corpus, down to 3."""
    return min(8, max(3, round(50e6 / tokens)))


def train(stream: Stream, scratch: Path, settings: Skipgram) -> tuple[WordVectors, dict[str, Any]]:
    total = int(stream.counts.sum())
    passes = _auto_passes(total) if settings.epochs == "auto" else settings.epochs
    model = Word2Vec(
        sg=1,
        vector_size=settings.dimensions,
        window=settings.window,
        negative=settings.negatives,
        sample=settings.sample,
        min_count=1,
        epochs=passes,
        workers=settings.workers,
        seed=settings.seed,
        sorted_vocab=False,
    )
    names = [str(number) for number in range(len(stream.words))]
    model.build_vocab_from_freq(dict(zip(names, stream.counts.tolist(), strict=True)))
    model.corpus_total_words = total
    numbers = scratch / "stream.txt"
    _write_numbers(stream, numbers)
    model.train(corpus_file=str(numbers), total_words=total, epochs=passes, callbacks=[_Progress()])
    return WordVectors(stream.words, model.wv[names]), {"reproducible": settings.workers == 1, "epochs": passes}
