"""Skip-gram with negative sampling, by gensim."""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from verbspace.vectors.space import WordVectors
from verbspace.vectors.stream import Stream


class _Progress(CallbackAny2Vec):
    done = 0

    def on_epoch_end(self, model: Word2Vec) -> None:
        self.done += 1
        if model.corpus_total_words > 1e6:
            print(f"Skip-gram: pass {self.done} of {model.epochs} done", file=sys.stderr)


def _write_numbers(stream: Stream, path: Path) -> None:
    """A sentence a line, each word as its number. gensim reads such a file without holding the GIL."""
    spelled = pa.array([f"{number}{end}" for end in " \n" for number in range(len(stream.words))])
    with path.open("wb") as file:
        for ids, sentences in stream:
            text = spelled.take(ids + len(stream.words) * (np.diff(sentences, append=-1) != 0))
            _, offsets, data = text.buffers()
            file.write(data[: np.frombuffer(offsets, np.int32)[len(text)]])


def train(
    stream: Stream, scratch: Path, dimensions: int, window: int, negatives: int, sample: float,
    epochs: int | str, workers: int, seed: int,
) -> tuple[WordVectors, dict[str, Any]]:  # fmt: skip
    total = int(stream.counts.sum())
    passes = min(8, max(3, round(50e6 / total))) if epochs == "auto" else int(epochs)
    model = Word2Vec(
        sg=1, vector_size=dimensions, window=window, negative=negatives, sample=sample,
        min_count=1, epochs=passes, workers=workers, seed=seed, sorted_vocab=False,
    )  # fmt: skip
    names = [str(number) for number in range(len(stream.words))]
    model.build_vocab_from_freq(dict(zip(names, stream.counts.tolist(), strict=True)))
    model.corpus_total_words = total
    numbers = scratch / "stream.txt"
    _write_numbers(stream, numbers)
    model.train(corpus_file=str(numbers), total_words=total, epochs=passes, callbacks=[_Progress()])
    return WordVectors(stream.words, model.wv[names]), {"reproducible": workers == 1, "epochs": passes}
