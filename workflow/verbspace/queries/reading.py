"""From what a user types to a phrase of lemmas."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches
from functools import cached_property
from typing import TYPE_CHECKING, Any

from verbspace.counts.lexicon import Lexicon
from verbspace.errors import InputError
from verbspace.phrases import CLASS_OF_SLOT, Phrase, from_words, lemmatised
from verbspace.textfiles import canonical
from verbspace.words import shown

if TYPE_CHECKING:
    from verbspace.parse.schema import Parser

type Typed = str | tuple[str | None, ...] | list[str | None]

MAX_CHARACTERS = 1000

# Three words with one of these are a sentence, not a subject, a verb and an object.
FUNCTION_WORDS = {"the", "a", "an", "his", "her", "its", "my", "our", "their", "your", "is", "are", "was", "were"}


class PhraseReader:
    def __init__(self, lexicon: Lexicon, config: dict[str, Any]) -> None:
        self.lexicon, self.config = lexicon, config

    def read(self, phrases: Iterable[Typed], strict: bool = True) -> list[Phrase]:
        """Unless `strict`, a sentence with no triple becomes the empty phrase, which no model scores."""
        found = []
        for typed in phrases:
            found.append(self._slots(typed))
            if strict and not any(found[-1]):
                raise InputError(f"No verb with a subject or an object in {typed!r}. Try `subject verb object`.")
        return lemmatised(found, self.lexicon)

    def _slots(self, typed: Typed) -> Phrase:
        if not isinstance(typed, str):
            if not 3 <= len(typed) <= 5:
                raise InputError(f"{typed!r} is not (subject, verb, object). Use None for a missing noun.")
            return Phrase(*(word or "" for word in typed))
        words = typed.strip().rstrip(".!?").split()
        if not words or len(typed) > MAX_CHARACTERS:
            raise InputError(f"A phrase needs between 1 and {MAX_CHARACTERS:,} characters")
        if len(words) > 3 or (self.config["language"] == "en" and not FUNCTION_WORDS.isdisjoint(map(str.lower, words))):
            return self._parse(typed)
        if len(words) == 1:
            return Phrase(verb=words[0])
        if len(words) == 2 and self.lexicon.verb_odds(words[1]) > self.lexicon.verb_odds(words[0]):
            return Phrase(*words)
        return Phrase(*words) if len(words) == 3 and "-" not in words else from_words(" ".join(words))

    @cached_property
    def _parser(self) -> "Parser":
        from verbspace.config import parser_settings
        from verbspace.parse.shard import load_parser

        if self.config["parser"]["backend"] != "spacy":
            raise InputError("This run was parsed by Stanza, so write a phrase as `subject verb object`")
        return load_parser(parser_settings(self.config))

    def _parse(self, sentence: str) -> Phrase:
        """The fullest triple of the sentence, and among equals the main verb's."""
        import numpy as np
        import pyarrow as pa

        from verbspace.triples.extract import Extraction

        tokens = self._parser.parse(pa.array([" ".join(canonical(sentence).split())]))
        parses = pa.table(tokens._asdict() | {"sentence": np.cumsum(tokens.starts_sentence)})
        found = Extraction(parses, self.config["language"], self.lexicon.spelling)
        triples = list(zip(*found.triples.values(), strict=True))
        if not triples:
            return Phrase()
        best = min(triples, key=lambda triple: (triple.count(0), found.tree.head[triple[1]] != 0))
        return Phrase(*found.words[np.array(best)].arrow().to_pylist())

    def require_known(self, phrase: Phrase, with_vectors: Collection[str] = ()) -> None:
        for word, word_class in zip(phrase, CLASS_OF_SLOT, strict=True):
            if word and word not in with_vectors and not self.lexicon.has(word, word_class):
                near = get_close_matches(shown(word), self.lexicon.frequent(word_class), 4, 0.7)
                advice = f" Near spellings: {', '.join(near)}." if near else ""
                raise InputError(f"The corpus has no {word_class} `{shown(word)}`.{advice}")
