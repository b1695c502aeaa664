"""From a word as someone types it to the word in the tables, by the corpus's own lemmas."""

from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from verbspace.data.phrases import FIELD_CLASSES, Phrase
from verbspace.data.words import CACHED_WORDS, MAX_SEARCHES, Spelling, StoredWords, from_array, normalised, without_mark
from verbspace.io.arrays import read_arrays_and_notes
from verbspace.settings.stages import WordSettings

# The classes of the counts that each class of the lexicon draws on.
CLASSES = {"noun": ["noun", "name", "pronoun"], "verb": ["verb"], "modifier": ["modifier"]}

# Two more classes come from the obliques: `on`, and `rely_on`. They have counts, and no forms.
PREPOSITIONS = "preposition"
PREPOSITIONAL_VERBS = "prepositional_verb"

# For a form that the corpus lacks, though it has the lemma.
ENDINGS = {
    "en": {
        "noun": [("s", ""), ("es", ""), ("ies", "y")],
        "verb": [("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", "")],
    }
}


class WordClass:
    """Such as the nouns."""

    def __init__(
        self, arrays: Mapping[str, np.ndarray], name: str, endings: Sequence[tuple[str, str]], searches: int
    ) -> None:
        def table(part: str) -> np.ndarray:
            """Empty if the class has no such table."""
            return arrays.get(f"{name}.{part}", np.zeros(0, np.uint8))

        self._words = StoredWords(table("words"), searches)
        self._counts = table("counts")
        self._forms = StoredWords(table("forms"), searches)
        self._stored_lemmas = table("lemmas")
        self.endings = endings

    @property
    def frequent(self) -> Sequence[str]:
        """Lemmas, the most frequent first."""
        return self._words.index.words

    @cached_property
    def _lemmas_of_forms(self) -> list[str]:
        return from_array(self._stored_lemmas)

    def count(self, lemma: str) -> int:
        row = self._words.row(lemma)
        return 0 if row is None else int(self._counts[row])

    def __contains__(self, lemma: str) -> bool:
        return self._words.row(lemma) is not None

    def lemma(self, form: str) -> str:
        row = self._forms.row(form)
        lemma = form if row is None else self._lemmas_of_forms[row]
        if not self.endings or lemma in self:
            return lemma
        guesses = (form.removesuffix(old) + new for old, new in self.endings if form.endswith(old))
        return next((guess for guess in guesses if guess in self), lemma)


class Lexicon:
    """After so many `searches` in a table, it unpacks that table."""

    def __init__(
        self, arrays: Mapping[str, np.ndarray], language: str, word_settings: WordSettings, searches: int = MAX_SEARCHES
    ) -> None:
        self.language = language
        self.word_settings = word_settings
        self.spelling = Spelling(word_settings.split_classes, word_settings.spelling)
        endings = ENDINGS.get(language, {})
        names = [*CLASSES, PREPOSITIONS, PREPOSITIONAL_VERBS]
        self.classes = {name: WordClass(arrays, name, endings.get(name, ()), searches) for name in names}
        self.count = lru_cache(CACHED_WORDS)(self._count)

    @classmethod
    def read(cls, path: Path, searches: int = MAX_SEARCHES) -> Lexicon:
        arrays, notes = read_arrays_and_notes(path)
        return cls(arrays, notes["language"], WordSettings(**notes["words"]), searches)

    def frequent(self, word_class: str) -> Sequence[str]:
        return self.classes[word_class].frequent

    def has(self, lemma: str, word_class: str) -> bool:
        return without_mark(lemma) in self.classes[word_class]

    def _count(self, typed: str, word_class: str) -> int:
        lemma = without_mark(self.lemma(typed, word_class))
        return self.classes[word_class].count(lemma)

    def verb_odds(self, typed: str) -> float:
        return (self.count(typed, "verb") + 1) / (self.count(typed, "noun") + 1)

    def lemma(self, typed: str, word_class: str) -> str:
        if not typed:
            return ""
        word = without_mark(normalised(typed))
        if word_class != "verb":
            return self.spelling.word(self.classes[word_class].lemma(self._head_word(word, word_class)))
        stem, joint, particle = word.partition("_")
        return self.spelling.verb(self.classes["verb"].lemma(stem) + joint + particle)

    def _head_word(self, word: str, word_class: str) -> str:
        """The models know `north_korea` as `korea`, and `bank_of_england` as `bank`."""
        if "_" not in word or self.has(word, word_class):
            return word
        head = word.partition("_of_")[0].rpartition("_")[2]
        return head if word_class == "noun" and self.has(head, word_class) else word

    def lemmatised(self, phrases: Sequence[Phrase]) -> list[Phrase]:
        """A column at a time, so that each distinct word is looked up once."""
        columns = []
        for field, words in zip(Phrase._fields, zip(*phrases, strict=True), strict=False):
            if field in FIELD_CLASSES and any(words):
                lemmas = {word: self.lemma(word, FIELD_CLASSES[field]) for word in set(words)}
                words = tuple(lemmas[word] for word in words)
            columns.append(words)
        return list(map(Phrase._make, zip(*columns, strict=True)))
