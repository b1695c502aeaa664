"""Phrases as English sentences, and their encoder vectors: stored for the benchmarks, else made on demand."""

import json
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from verbspace.data.phrases import Phrase
from verbspace.data.words import from_array, to_array, without_mark
from verbspace.io.arrays import read_arrays_and_notes, write_arrays
from verbspace.io.errors import InputError
from verbspace.locations import environment_marker, environment_python
from verbspace.models.inputs import Input

IRREGULAR = {"have": "has", "be": "is"}
PLURAL = {"i", "you", "we", "they", "people", "police"}
OBJECT_PRONOUNS = {"i": "me", "you": "you", "he": "him", "she": "her", "it": "it", "we": "us", "they": "them"}


def _third_person(verb: str) -> str:
    if verb in IRREGULAR:
        return IRREGULAR[verb]
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    if verb.endswith(("s", "x", "z", "ch", "sh", "o")):
        return verb + "es"
    return verb + "s"


def _article(noun: str) -> str:
    return "the" if noun and noun not in OBJECT_PRONOUNS else ""


def sentence(phrase: Phrase) -> str:
    """As in "The man draws the sword." A single word stays bare."""
    if len([word for word in phrase if word]) == 1:
        return without_mark(str(phrase)).replace("_", " ")
    verb, _, particle = without_mark(phrase.verb).partition("_")
    if phrase.subject and phrase.subject not in PLURAL:
        verb = _third_person(verb)
    subject_words = [_article(phrase.subject), phrase.subject_modifier, phrase.subject]
    object_words = [_article(phrase.object), phrase.object_modifier, OBJECT_PRONOUNS.get(phrase.object, phrase.object)]
    words = [word for word in (*subject_words, verb, particle, *object_words) if word]
    return " ".join(words).replace("_", " ").capitalize() + "."


def encode(sentences: Sequence[str], encoder: str) -> np.ndarray:
    """In the encoder's own environment, which has torch."""
    if not environment_marker("encoder").exists():
        raise InputError("The encoder's environment is not built. Run the workflow with config/encoder.yaml.")
    with tempfile.TemporaryDirectory() as scratch:
        request = Path(scratch) / "request.json"
        reply = Path(scratch) / "reply.npy"
        request.write_text(json.dumps({"model": encoder, "sentences": list(sentences)}))
        worker = Path(__file__).with_name("sentences_worker.py")
        command = [str(word) for word in (environment_python("encoder"), "-I", worker, request, reply)]
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            raise InputError(f"The encoder {encoder} failed: {done.stderr.strip()[-400:]}")
        return np.asarray(np.load(reply))


def store_sentences(phrases: Iterable[Phrase], encoder: str, path: Path) -> None:
    sentences = sorted({sentence(phrase) for phrase in set(phrases)})
    write_arrays(path, {"sentences": to_array(sentences), "vectors": encode(sentences, encoder)}, encoder=encoder)


class SentenceVectors:
    def __init__(self, path: Path) -> None:
        arrays, notes = read_arrays_and_notes(path)
        self.encoder = notes["encoder"]
        self.known = dict(zip(from_array(arrays["sentences"]), arrays["vectors"], strict=True))

    def of(self, phrases: Sequence[Phrase]) -> np.ndarray:
        sentences = [sentence(phrase) for phrase in phrases]
        if new := sorted(set(sentences) - self.known.keys()):
            self.known.update(zip(new, encode(new, self.encoder), strict=True))
        return np.array([self.known[text] for text in sentences])


def sentence_vectors() -> Input[SentenceVectors]:
    return Input(SentenceVectors, "encoder/sentences.npz")
