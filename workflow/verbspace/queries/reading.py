"""From what a user types to a phrase."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cached_property
from typing import TYPE_CHECKING

from verbspace.data.lexicon import Lexicon
from verbspace.data.phrases import FIELD_CLASSES, SLOTS, Phrase, from_words
from verbspace.data.words import without_mark
from verbspace.io.errors import InputError
from verbspace.io.textfiles import canonical
from verbspace.locations import CORE_ENVIRONMENT
from verbspace.settings.root import Settings

if TYPE_CHECKING:
    from verbspace.parse.base import Parser

type Typed = str | tuple[str | None, ...] | list[str | None]

MAX_CHARACTERS = 1000

# Three words with one of these are a sentence, not a subject, a verb and an object.
FUNCTION_WORDS = {"the", "a", "an", "his", "her", "its", "my", "our", "their", "your", "is", "are", "was", "were"}


class PhraseReader:
    def __init__(self, lexicon: Lexicon, settings: Settings) -> None:
        self.lexicon = lexicon
        self.settings = settings

    def read(self, phrases: Iterable[Typed], strict: bool = True) -> list[Phrase]:
        """The words in their slots, not yet lemmatised.

        Unless `strict`, a sentence with no triple becomes the empty phrase, which no model scores.
        """
        read = []
        for typed in phrases:
            phrase = self._from_text(typed) if isinstance(typed, str) else self._from_slots(typed)
            if strict and not any(phrase):
                raise InputError(f"No verb with a subject or an object in {typed!r}. Try `subject verb object`.")
            read.append(phrase)
        return read

    def _from_slots(self, words: tuple[str | None, ...] | list[str | None]) -> Phrase:
        if not len(SLOTS) <= len(words) <= len(Phrase._fields):
            raise InputError(f"{words!r} is not (subject, verb, object). Use None for a missing noun.")
        return Phrase(*(word or "" for word in words))

    def _from_text(self, text: str) -> Phrase:
        words = text.strip().rstrip(".!?").split()
        if not words or len(text) > MAX_CHARACTERS:
            raise InputError(f"A phrase needs between 1 and {MAX_CHARACTERS:,} characters")
        has_function_word = self.settings.language == "en" and not FUNCTION_WORDS.isdisjoint(map(str.lower, words))
        if len(words) > len(SLOTS) or has_function_word:
            return self._from_sentence(text)
        if len(words) == 1:
            return Phrase(verb=words[0])
        if len(words) == 2 and self.lexicon.verb_odds(words[1]) > self.lexicon.verb_odds(words[0]):
            return Phrase(subject=words[0], verb=words[1])
        return from_words(" ".join(words))

    @cached_property
    def _parser(self) -> "Parser":
        from verbspace.parse.base import make_parser

        parser = make_parser(self.settings.parser, self.settings.language)
        if parser.environment() != CORE_ENVIRONMENT:
            raise InputError("This run was parsed by Stanza, so write a phrase as `subject verb object`")
        return parser

    def _from_sentence(self, sentence: str) -> Phrase:
        """The fullest triple of the sentence, and among equals the main verb's."""
        import numpy as np
        import pyarrow as pa

        from verbspace.triples.extraction import Extraction

        tokens = self._parser.parse(pa.array([" ".join(canonical(sentence).split())]))
        parses = pa.table(tokens._asdict() | {"sentence": np.cumsum(tokens.starts_sentence)})
        extraction = Extraction(parses, self.settings.language, self.lexicon.spelling)
        triples = np.stack([extraction.triples[slot] for slot in SLOTS], axis=1)
        if not len(triples):
            return Phrase()
        missing_nouns = (triples == 0).sum(axis=1)
        is_subordinate = extraction.tree.head[extraction.triples["verb"]] != 0
        best = triples[np.lexsort((is_subordinate, missing_nouns))[0]]
        return Phrase(*extraction.words[best].arrow().to_pylist())

    def require_known(self, lemmas: Phrase, is_known_otherwise: Callable[[str], bool] = lambda _: False) -> None:
        for word, word_class in zip(lemmas, FIELD_CLASSES, strict=True):
            if word and not self.lexicon.has(word, word_class) and not is_known_otherwise(word):
                near = get_close_matches(without_mark(word), self.lexicon.frequent(word_class), n=4, cutoff=0.7)
                advice = f" Near spellings: {', '.join(near)}." if near else ""
                raise InputError(f"The corpus has no {word_class} `{without_mark(word)}`.{advice}")

    def known_lemmas(self, typed: Typed) -> Phrase:
        (lemmas,) = self.lexicon.lemmatised(self.read([typed]))
        self.require_known(lemmas)
        return lemmas
