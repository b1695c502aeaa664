"""An encoder's vectors for phrases: stored for the benchmarks, and else made on demand."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from verbspace.data.phrases import Phrase
from verbspace.data.space import unit_rows
from verbspace.data.words import Index, from_array, to_array
from verbspace.io.arrays import read_arrays_and_notes, write_arrays
from verbspace.io.downloads import is_offline
from verbspace.models.baselines.encoder_process import EncoderProcess
from verbspace.models.baselines.english import sentence
from verbspace.models.inputs import Input

# Vectors that were made on demand are kept up to this many, or else up to those of one query.
MAX_KEPT = 50_000


def store_sentences(phrases: Iterable[Phrase], corpus_phrases: Sequence[Phrase], encoder: str, path: Path) -> None:
    """The mean verb is that of the `corpus_phrases`, so that no vector depends on the benchmarks."""
    by_text = {each.text: each for each in sorted(map(sentence, set(phrases)))}
    process = EncoderProcess(encoder, may_download=not is_offline())
    encoded = process.encode([*map(sentence, corpus_phrases), *by_text.values()])
    sampled = len(corpus_phrases)
    arrays = {
        "sentences": to_array(list(by_text)),
        "vectors": encoded["vectors"][sampled:],
        "verbs": encoded["verbs"][sampled:],
        "mean_verb": encoded["verbs"][:sampled].mean(axis=0),
    }
    # Later queries then get the very encoder that made these, even if its name alone was given.
    revision = str(encoded["revision"])
    write_arrays(path, arrays, encoder=f"{process.name}@{revision}" if revision else encoder)


class SentenceVectors:
    def __init__(self, path: Path) -> None:
        self.stored, notes = read_arrays_and_notes(path)
        self.encoder = notes["encoder"]
        self.texts = Index(from_array(self.stored["sentences"]))
        self._made: dict[str, dict[str, np.ndarray]] = {}
        self._process: EncoderProcess | None = None

    def prepare(self, phrases: Sequence[Phrase], may_download: bool) -> None:
        """Encode those that are new, all at once."""
        wanted = {each.text: each for each in map(sentence, set(phrases)) if each.text not in self.texts}
        new = sorted(each for text, each in wanted.items() if text not in self._made)
        if not new:
            return
        if self._process is None or not self._process.is_running:
            self._process = EncoderProcess(self.encoder, may_download)
        encoded = self._process.encode(new)
        if len(self._made) + len(new) > MAX_KEPT:
            self._made = {text: self._made[text] for text in wanted if text in self._made}
        for place, each in enumerate(new):
            self._made[each.text] = {name: encoded[name][place] for name in ("vectors", "verbs")}

    def _rows(self, name: str, phrases: Sequence[Phrase], may_download: bool) -> np.ndarray:
        self.prepare(phrases, may_download)
        row_of = self.texts.row
        texts = [sentence(phrase).text for phrase in phrases]
        return np.array(
            [self.stored[name][row_of[text]] if text in row_of else self._made[text][name] for text in texts]
        )

    def of(self, phrases: Sequence[Phrase], may_download: bool) -> np.ndarray:
        return self._rows("vectors", phrases, may_download)

    def of_verbs(self, phrases: Sequence[Phrase], may_download: bool) -> np.ndarray:
        """The verb as the encoder reads it in its sentence, less the mean verb."""
        return unit_rows(self._rows("verbs", phrases, may_download) - self.stored["mean_verb"])


def sentence_vectors() -> Input[SentenceVectors]:
    return Input(SentenceVectors, "encoder/sentences.npz")
