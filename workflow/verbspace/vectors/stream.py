"""The lemma stream that word vectors are trained on, as numbers."""

from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from pathlib import Path
from runpy import run_path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.columns import Words
from verbspace.counts.arrow_words import column_rows
from verbspace.counts.vocabulary import frequencies
from verbspace.errors import InputError
from verbspace.storage import read_table, read_tables

ALWAYS_CONTENT = ["noun", "name", "pronoun", "verb"]


def stop_words(language: str) -> set[str]:
    """spaCy's list for the language, if it has one. Importing spaCy for it would take seconds."""
    spec = find_spec("spacy")
    path = Path(str(spec and spec.origin)).parent / "lang" / language / "stop_words.py"
    return (
        set(run_path(str(path), run_name=f"spacy.lang.{language}.stop_words")["STOP_WORDS"]) if path.exists() else set()
    )


class Stream:
    """`content` keeps nouns, verbs, pronouns that are arguments, and modifiers that are not stop words.

    Words are numbered from the most frequent. Those outside the vocabulary are left out.
    """

    def __init__(
        self, lemmas: Sequence[Path], words: Path, language: str, kept: str, min_count: int, max_words: int
    ) -> None:
        self.files, self.is_content_only = lemmas, kept == "content"
        self.stop_words = pa.array(sorted(stop_words(language)), pa.string())
        self.class_counts = read_table(words)
        counts = self.class_counts.filter(self._is_kept(self.class_counts))
        found = frequencies(counts, [*ALWAYS_CONTENT, "modifier", "other"], min_count)
        self.words = list(found)[:max_words]
        self.counts = np.array([found[word] for word in self.words], np.int64)
        if len(self.words) < 2:
            raise InputError(f"The corpus is too small for word vectors: under 2 words occur {min_count} times")

    def _is_kept(self, table: pa.Table, content_only: bool = False) -> np.ndarray:
        classes = Words.of(table["class"])
        if not (content_only or self.is_content_only):
            return ~classes.among({"punctuation"})
        is_stop = column_rows(table["word"], self.stop_words) >= 0
        return classes.among(ALWAYS_CONTENT) | (classes.among({"modifier"}) & ~is_stop)

    def frequent_contexts(self, size: int) -> np.ndarray:
        """The numbers of the most frequent content words, pronouns aside."""
        counts = self.class_counts.filter(self._is_kept(self.class_counts, content_only=True))
        ranked = pa.array(list(frequencies(counts, ["noun", "name", "verb", "modifier"]))[:size], pa.string())
        return np.asarray(pc.index_in(ranked, pa.array(self.words)).drop_null().to_numpy(), np.int64)

    def batches(self, file: Path) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Word numbers, and the number of each one's sentence in its shard."""
        words = pa.array(self.words)
        for table in read_tables(file):
            ids = column_rows(table["word"], words)
            kept = self._is_kept(table) & (ids >= 0)
            yield ids[kept], table["sentence"].to_numpy()[kept]

    def __iter__(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        for file in self.files:
            yield from self.batches(file)
