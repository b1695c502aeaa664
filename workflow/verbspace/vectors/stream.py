"""The lemma stream that word vectors are trained on, as numbers."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from runpy import run_path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.counts.vocabulary import frequencies
from verbspace.data.columns import Words, column_rows
from verbspace.data.counted import CONTENT_CLASSES, WORD_CLASSES
from verbspace.io.errors import InputError
from verbspace.io.imports import installed_folder
from verbspace.io.tables import read_table, read_tables
from verbspace.settings.stages import spacy_language

NEVER_STOP_WORDS = ("noun", "name", "pronoun", "verb")


def stop_words(language: str) -> set[str]:
    """spaCy's list for the language, if it has one. Importing spaCy for it would take seconds."""
    spacy = installed_folder("spacy")
    assert spacy is not None, "spaCy is a dependency"
    language = spacy_language(language)
    path = spacy / "lang" / language / "stop_words.py"
    if not path.exists():
        return set()
    return set(run_path(str(path), run_name=f"spacy.lang.{language}.stop_words")["STOP_WORDS"])


class Stream:
    """`content` keeps nouns, verbs, pronouns that are arguments, and modifiers that are not stop words.

    Words are numbered from the most frequent. Those outside the vocabulary are left out.
    """

    def __init__(
        self, lemmas: Sequence[Path], word_counts: Path, language: str, kept: str, min_count: int, max_words: int
    ) -> None:
        self.files = lemmas
        self.is_content_only = kept == "content"
        self.stop_words = pa.array(sorted(stop_words(language)), pa.string())
        self.class_counts = read_table(word_counts)
        counts = frequencies(
            self.class_counts.filter(self._is_kept(self.class_counts)), WORD_CLASSES, min_count, max_words
        )
        self.words = list(counts)
        self.counts = np.array([counts[word] for word in self.words], np.int64)
        if len(self.words) < 2:
            raise InputError(f"The corpus is too small for word vectors: under 2 words occur {min_count} times")

    def _is_content(self, table: pa.Table) -> np.ndarray:
        classes = Words.of(table["class"])
        is_stop_word = column_rows(table["word"], self.stop_words) >= 0
        return classes.among(NEVER_STOP_WORDS) | (classes.among({"modifier"}) & ~is_stop_word)

    def _is_kept(self, table: pa.Table) -> np.ndarray:
        if self.is_content_only:
            return self._is_content(table)
        return ~Words.of(table["class"]).among({"punctuation"})

    def frequent_contexts(self, size: int) -> np.ndarray:
        """The numbers of the most frequent content words, pronouns aside."""
        content = self.class_counts.filter(self._is_content(self.class_counts))
        ranked = pa.array(list(frequencies(content, CONTENT_CLASSES, size=size)), pa.string())
        return np.asarray(pc.index_in(ranked, pa.array(self.words)).drop_null().to_numpy(), np.int64)

    def __iter__(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """A batch at a time: word numbers, and the number of each one's sentence in its shard."""
        words = pa.array(self.words)
        for file in self.files:
            for table in read_tables(file):
                ids = column_rows(table["word"], words)
                is_kept = self._is_kept(table) & (ids >= 0)
                yield ids[is_kept], table["sentence"].to_numpy()[is_kept]
