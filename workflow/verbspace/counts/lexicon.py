"""From a word as someone types it to the word in the tables, by the corpus's own lemmas."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from verbspace.storage import read_arrays, read_table, write_arrays
from verbspace.words import Spelling, from_array, plain, shown, to_array

CLASSES = ("noun", "verb", "modifier")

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
        self.tables: dict[str, dict[str, str]] = {}

    @classmethod
    def read(cls, path: Path) -> "Lexicon":
        arrays, notes = read_arrays(path)
        return cls(arrays, notes["language"], notes["words"])

    def table(self, word_class: str) -> dict[str, str]:
        """Each form that the corpus has in this class, and its lemma."""
        if word_class not in self.tables:
            forms, lemmas = (from_array(self.arrays[f"{word_class}.{part}"]) for part in ("forms", "lemmas"))
            self.tables[word_class] = dict(zip(forms, lemmas, strict=True))
        return self.tables[word_class]

    def lemma(self, typed: str, word_class: str) -> str:
        if not typed:
            return ""
        word, table = shown(plain(typed)), self.table(word_class)
        stem, joint, particle = word.partition("_") if word_class == "verb" else (word, "", "")
        guesses = [stem.removesuffix(old) + new for old, new in self.endings.get(word_class, ()) if stem.endswith(old)]
        if word_class == "noun" and word in self.table("name"):
            guesses = []
        found = table.get(stem) or next((guess for guess in guesses if table.get(guess) == guess), stem)
        return (self.spelling.verb if word_class == "verb" else self.spelling.word)(found + joint + particle)


def choose_lemmas(counts: list[tuple[str, str, int]]) -> dict[str, str]:
    """A form takes its most frequent lemma, unless it is itself a lemma at least a tenth as frequent.

    So "papers" is paper, while the verb "found" can stay apart from find.
    """
    best: dict[str, tuple[int, str]] = {}
    as_lemma: dict[str, int] = {}
    for form, lemma, count in counts:
        as_lemma[lemma] = as_lemma.get(lemma, 0) + count
        best[form] = min(best.get(form, (0, "")), (-count, lemma))
    chosen = {lemma: lemma for lemma in as_lemma}
    return chosen | {form: lemma for form, (count, lemma) in best.items() if as_lemma.get(form, 0) * 10 < -count}


def run(forms: Path, word_counts: Path, out: Path, language: str, words: dict[str, Any]) -> None:
    import pyarrow.compute as pc

    counts, tables = read_table(forms), {}
    for word_class in CLASSES:
        rows = counts.filter(pc.field("class") == word_class).to_pydict()
        tables[word_class] = choose_lemmas(
            list(zip(rows["form"], map(shown, rows["word"]), rows["count"], strict=True))
        )
    # "Wales" and "his" are no plurals.
    is_name = (
        pc.field("class").isin(["name", "pronoun"]) & (pc.field("count") > 1) & pc.ends_with(pc.field("word"), "s")
    )
    tables["name"] = {word: word for word in read_table(word_counts).filter(is_name)["word"].to_pylist()}
    arrays = {f"{name}.forms": to_array(list(table)) for name, table in tables.items()}
    arrays |= {f"{name}.lemmas": to_array(list(table.values())) for name, table in tables.items()}
    write_arrays(out, arrays, language=language, words=words)
