"""Phrases as English sentences, and their encoder vectors: stored for the benchmarks, else made on demand."""

import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from verbspace.counts.lexicon import Lexicon
from verbspace.errors import InputError
from verbspace.locations import environment_marker
from verbspace.phrases import Phrase, from_columns, lemmatised
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.evaluate import benchmark_phrases
from verbspace.storage import read_arrays, read_table, write_arrays
from verbspace.words import from_array, shown, to_array

IRREGULAR = {"have": "has", "be": "is"}
PLURAL = {"i", "you", "we", "they", "people", "police"}
PRONOUNS = {"i": "me", "you": "you", "he": "him", "she": "her", "it": "it", "we": "us", "they": "them"}


def _third_person(verb: str) -> str:
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return IRREGULAR.get(verb, verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh", "o")) else "s"))


def sentence(phrase: Phrase) -> str:
    """As in "The man draws the sword." A single word stays bare."""
    if sum(map(bool, phrase)) == 1:
        return shown(str(phrase)).replace("_", " ")
    verb, _, particle = shown(phrase.verb).partition("_")
    words = ["the"] * (phrase.subject not in ("", *PRONOUNS)) + [phrase.subject_modifier, phrase.subject]
    words += [_third_person(verb) if phrase.subject not in ("", *PLURAL) else verb, particle]
    words += ["the"] * (phrase.object not in ("", *PRONOUNS)) + [
        phrase.object_modifier,
        PRONOUNS.get(phrase.object, phrase.object),
    ]
    return " ".join(filter(None, words)).replace("_", " ").capitalize() + "."


def encode(sentences: Sequence[str], encoder: str) -> np.ndarray:
    """In the encoder's own environment, which has torch."""
    if not (built := environment_marker("encoder")).exists():
        raise InputError("The encoder's environment is not built. Run the workflow with config/encoder.yaml.")
    with tempfile.TemporaryDirectory() as scratch:
        request, reply = Path(scratch) / "request.json", Path(scratch) / "reply.npy"
        request.write_text(json.dumps({"model": encoder, "sentences": list(sentences)}))
        script = Path(__file__).with_name("sentences_worker.py")
        done = subprocess.run(
            [built.parent / "bin/python", "-I", script, request, reply], capture_output=True, text=True
        )
        if done.returncode:
            raise InputError(f"The encoder {encoder} failed: {done.stderr.strip()[-400:]}")
        return np.asarray(np.load(reply))


class SentenceVectors:
    def __init__(self, path: Path) -> None:
        arrays, notes = read_arrays(path)
        self.encoder, self.known = (
            notes["encoder"],
            dict(zip(from_array(arrays["sentences"]), arrays["vectors"], strict=True)),
        )

    def of(self, phrases: Sequence[Phrase]) -> np.ndarray:
        sentences = list(map(sentence, phrases))
        if new := sorted(set(sentences) - self.known.keys()):
            self.known.update(zip(new, encode(new, self.encoder), strict=True))
        return np.array([self.known[text] for text in sentences])


def run(benchmarks: list[Path], phrases: Path, lexicon: Path, encoder: str, out: Path) -> None:
    lemmas = Lexicon.read(lexicon)
    wanted = lemmatised(from_columns(read_table(phrases)), lemmas)
    for path in benchmarks:
        left, right = benchmark_phrases(Benchmark.read(path).pairs, lemmas, in_word_space=True)
        wanted += left + right
    sentences = sorted(set(map(sentence, set(wanted))))
    write_arrays(out, {"sentences": to_array(sentences), "vectors": encode(sentences, encoder)}, encoder=encoder)
