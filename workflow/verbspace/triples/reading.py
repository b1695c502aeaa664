"""From what a user types to a phrase. Queries, rated files and the settings all go through this reader."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from verbspace.data.lexicon import Lexicon
from verbspace.data.matrices import VerbNounTables
from verbspace.data.phrases import FIELD_CLASSES, SLOTS, Phrase, from_words
from verbspace.data.words import without_mark
from verbspace.io.errors import InputError
from verbspace.io.textfiles import canonical
from verbspace.locations import CORE_ENVIRONMENT
from verbspace.settings.stages import ParserSettings

if TYPE_CHECKING:
    from verbspace.parse.base import Parser

type Typed = str | tuple[str | None, ...] | list[str | None]

MAX_CHARACTERS = 1000

# Words with one of these are a sentence, not a subject, a verb and an object.
FUNCTION_WORDS = {"the", "a", "an", "his", "her", "its", "my", "our", "their", "your", "is", "are", "was", "were"}

# How much likelier one reading of two words must be: by their word classes, or else as a pair in the corpus.
CLASS_ODDS = 20
PAIR_ODDS = 3


class PhraseReader:
    """`pair_counts` gives the logical counts, which only a doubtful phrase needs. A sentence needs the `parser`."""

    def __init__(
        self, lexicon: Lexicon, pair_counts: Callable[[], VerbNounTables], parser: ParserSettings | None
    ) -> None:
        self.lexicon = lexicon
        self._pair_counts = pair_counts
        self._parser_settings = parser

    @classmethod
    def of_files(cls, lexicon: Path, pair_counts: Path, parser: ParserSettings | None) -> "PhraseReader":
        return cls(Lexicon.read(lexicon), lambda: VerbNounTables.read(pair_counts), parser)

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
        if len(words) <= len(SLOTS) and "-" in words:
            return from_words(" ".join(words))
        has_function_word = self.lexicon.language == "en" and not FUNCTION_WORDS.isdisjoint(map(str.lower, words))
        if len(words) > len(SLOTS) or has_function_word:
            return self._from_sentence(text)
        if len(words) == 1:
            return Phrase(verb=words[0])
        if len(words) == 2:
            return self._from_two_words(*words)
        return Phrase(*words)

    @cached_property
    def _counts(self) -> VerbNounTables:
        return self._pair_counts()

    def _times_seen(self, role: str, verb: str, noun: str) -> int:
        column = self._counts.nouns.row.get(self.lexicon.lemma(noun, "noun"))
        row = self._counts.verbs.row.get(self.lexicon.lemma(verb, "verb"))
        return 0 if row is None or column is None else int(self._counts[role][row, column])

    def _from_two_words(self, first: str, second: str) -> Phrase:
        """As "draw sword" or as "baby cry", whichever the corpus bears out."""
        with_object = Phrase(verb=first, object=second)
        with_subject = Phrase(subject=first, verb=second)
        count = self.lexicon.count
        for_object = count(first, "verb") * count(second, "noun")
        for_subject = count(first, "noun") * count(second, "verb")
        if not for_object and not for_subject:
            # A word is unknown. The other says where it stands, for the message that names it.
            return with_subject if self.lexicon.verb_odds(second) > self.lexicon.verb_odds(first) else with_object
        if max(for_object, for_subject) < CLASS_ODDS * min(for_object, for_subject):
            for_object = self._times_seen("object", first, second)
            for_subject = self._times_seen("subject", second, first)
            if max(for_object, for_subject) <= PAIR_ODDS * min(for_object, for_subject):
                raise InputError(
                    f"`{first} {second}` can be read both ways, and the corpus does not settle it. "
                    f"Write `- {first} {second}` for a verb and its object, "
                    f"or `{first} {second} -` for a subject and its verb."
                )
        return with_object if for_object > for_subject else with_subject

    @cached_property
    def _parser(self) -> "Parser | None":
        from verbspace.parse.base import make_parser

        if self._parser_settings is None:
            return None
        parser = make_parser(self._parser_settings, self.lexicon.language)
        return parser if parser.environment() == CORE_ENVIRONMENT else None

    def _from_sentence(self, sentence: str) -> Phrase:
        """The fullest triple of the sentence, and among equals the main verb's."""
        import numpy as np
        import pyarrow as pa

        from verbspace.triples.extraction import Extraction

        if self._parser is None:
            raise InputError(f"No parser is at hand here, so write {sentence!r} as `subject verb object`")
        tokens = self._parser.parse(pa.array([" ".join(canonical(sentence).split())]))
        parses = pa.table(tokens.columns() | {"sentence": np.cumsum(tokens.starts_sentence)})
        extraction = Extraction(parses, self.lexicon.language, self.lexicon.word_settings)
        triples = np.stack([extraction.triples[slot] for slot in SLOTS], axis=1)
        if not len(triples):
            return Phrase()
        missing_nouns = (triples == 0).sum(axis=1)
        is_subordinate = extraction.tree.head[extraction.triples["verb"]] != 0
        best = triples[np.lexsort((is_subordinate, missing_nouns))[0]]
        return Phrase(*map(without_mark, extraction.model_words[best].arrow().to_pylist()))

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
