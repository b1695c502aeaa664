"""From a word as someone types it to the word in the tables, by the corpus's own lemmas."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from verbspace.storage import read_arrays, read_table, write_arrays
from verbspace.words import Spelling, from_array, plain, shown, to_array

# The classes of the counts that each kind of slot draws on.
CLASSES = {"noun": ["noun", "name", "pronoun"], "verb": ["verb"], "modifier": ["modifier"]}
MAX_WORDS = 300_000

# For a form that the corpus lacks, though it has the lemma.
ENDINGS = {
    "en": {
        "noun": [("s", ""), ("es", ""), ("ies", "y")],
        "verb": [("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", "")],
    }
}


class Lexicon:
    def __init__(self, arrays: Mapping[str, np.ndarray], language: str, words: dict[str, Any]) -> None:
        self.arrays, self.spelling, self.endings = arrays, Spelling(**words), ENDINGS.get(language, {})
        self.inflected = {
            name: dict(zip(from_array(arrays[f"{name}.forms"]), from_array(arrays[f"{name}.lemmas"]), strict=True))
            for name in CLASSES
        }
        self._known: dict[str, set[str]] = {}
        self._asked = 0
        self._counts: dict[str, dict[str, int]] = {}

    @classmethod
    def read(cls, path: Path) -> "Lexicon":
        arrays, notes = read_arrays(path)
        return cls(arrays, notes["language"], notes["words"])

    def frequent(self, word_class: str) -> list[str]:
        """Lemmas, the most frequent first."""
        return from_array(self.arrays[f"{word_class}.words"])

    def counts(self, word_class: str) -> dict[str, int]:
        if word_class not in self._counts:
            counts = self.arrays[f"{word_class}.counts"].tolist()
            self._counts[word_class] = dict(zip(self.frequent(word_class), counts, strict=True))
        return self._counts[word_class]

    def has(self, lemma: str, word_class: str) -> bool:
        # A few words are quicker to find in the stored bytes than the set is to build.
        self._asked += 1
        if self._asked < 20:
            return f"\n{shown(lemma)}\n".encode() in b"\n" + self.arrays[f"{word_class}.words"].tobytes()
        if word_class not in self._known:
            self._known[word_class] = set(self.frequent(word_class))
        return shown(lemma) in self._known[word_class]

    def verb_odds(self, typed: str) -> float:
        verbs, nouns = (self.counts(name).get(shown(self.lemma(typed, name)), 0) for name in ("verb", "noun"))
        return (verbs + 1) / (nouns + 1)

    def lemma(self, typed: str, word_class: str) -> str:
        if not typed:
            return ""
        inflected = self.inflected[word_class]
        if typed not in inflected and typed in self._known.get(word_class, ()) and "_" not in typed:
            return typed + self.spelling.mark * (word_class == "verb")
        word = shown(plain(typed))
        stem, joint, particle = word.partition("_") if word_class == "verb" else (word, "", "")
        found, endings = inflected.get(stem, stem), self.endings.get(word_class, ())
        if endings and not self.has(found, word_class):
            guesses = (stem.removesuffix(old) + new for old, new in endings if stem.endswith(old))
            found = next((guess for guess in guesses if self.has(guess, word_class)), found)
        return (self.spelling.verb if word_class == "verb" else self.spelling.word)(found + joint + particle)


def choose_lemmas(counts: list[tuple[str, str, int]], names: Mapping[str, int]) -> dict[str, str]:
    """A form takes its most frequent lemma, unless it is itself a lemma at least a tenth as frequent, or
    nearly always a name. So "papers" is paper, while "lay" stays apart from lie and "naples" is no plural.
    """
    best: dict[str, tuple[int, str]] = {}
    as_lemma: dict[str, int] = {}
    for form, lemma, count in counts:
        as_lemma[lemma] = as_lemma.get(lemma, 0) + count
        best[form] = min(best.get(form, (0, "")), (-count, lemma))
    return {
        form: lemma
        for form, (count, lemma) in best.items()
        if max(as_lemma.get(form, 0) * 10, names.get(form, 0) / 20) < -count
    }


def run(forms: Path, word_counts: Path, out: Path, language: str, words: dict[str, Any]) -> None:
    import pyarrow.compute as pc

    from verbspace.counts.vocabulary import frequencies

    form_counts, counts = read_table(forms), read_table(word_counts)
    arrays: dict[str, np.ndarray] = {}
    for name, classes in CLASSES.items():
        rows = form_counts.filter(pc.field("class") == name).to_pydict()
        frequent = list(frequencies(counts, classes).items())[:MAX_WORDS]
        inflected = choose_lemmas(
            list(zip(rows["form"], map(shown, rows["word"]), rows["count"], strict=True)), dict(frequent)
        )
        arrays |= {
            f"{name}.forms": to_array(list(inflected)),
            f"{name}.lemmas": to_array(list(inflected.values())),
            f"{name}.words": to_array([shown(word) for word, _ in frequent]),
            f"{name}.counts": np.array([count for _, count in frequent], np.int64),
        }
    write_arrays(out, arrays, language=language, words=words)
