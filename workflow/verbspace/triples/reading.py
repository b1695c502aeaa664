"""From what a user types to a phrase. Queries, rated files and the settings all go through this reader."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeIs

from verbspace.data.lexicon import PREPOSITIONAL_VERBS, PREPOSITIONS, Lexicon
from verbspace.data.matrices import VerbNounTables
from verbspace.data.phrases import FIELD_CLASSES, NOT, SLOTS, Phrase, checked, from_words
from verbspace.data.words import without_mark
from verbspace.io.errors import InputError
from verbspace.locations import CORE_ENVIRONMENT
from verbspace.settings.stages import ParserSettings

if TYPE_CHECKING:
    from verbspace.parse.base import Parser

type Typed = str | tuple[str | None, ...] | list[str | None]

MAX_CHARACTERS = 1000

# Words with one of these are a sentence, not a subject, a verb and an object.
FUNCTION_WORDS = {"the", "a", "an", "his", "her", "its", "my", "our", "their", "your", "is", "are", "was", "were"}
FUNCTION_WORDS |= {"never", "no", "cannot"}
# So are those with one of these before `not`.
AUXILIARIES = {
    "do",
    "does",
    "did",
    "will",
    "would",
    "can",
    "could",
    "may",
    "might",
    "must",
    "should",
    "has",
    "have",
    "had",
}

# How much likelier one reading of two words must be: by their word classes, or else as a pair in the corpus.
CLASS_ODDS = 20
PAIR_ODDS = 3

GAP = "?"
# It holds a gap's place while the rest is read. A parser takes it for a noun.
FILLER = "gizmo"


def is_one_phrase(given: object) -> TypeIs[Typed]:
    """Rather than many. Three to eight single words are the slots of one."""
    if not isinstance(given, tuple | list):
        return isinstance(given, str)
    are_words = all(not isinstance(each, tuple | list) and len(str(each).split()) <= 1 for each in given)
    return isinstance(given, Phrase) or (are_words and len(SLOTS) <= len(given) <= len(Phrase._fields))


class PhraseReader:
    """`pair_counts` gives the logical counts, which only a doubtful phrase needs. A sentence needs the `parser`."""

    def __init__(
        self, lexicon: Lexicon, pair_counts: Callable[[], VerbNounTables], parser: ParserSettings | None
    ) -> None:
        self.lexicon = lexicon
        self._pair_counts = pair_counts
        self._parser_settings = parser

    @classmethod
    def of_files(cls, lexicon: Path, pair_counts: Path, parser: ParserSettings | None) -> PhraseReader:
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

    def read_with_gap(self, typed: Typed) -> tuple[Phrase, str]:
        """A phrase with a `?` for one word: the rest of it, and that word's slot."""
        words = typed.strip().rstrip(".").split() if isinstance(typed, str) else list(typed)
        if words.count(GAP) == 1:
            filled = [FILLER if word == GAP else word for word in words]
            (phrase,) = self.read([" ".join(map(str, filled)) if isinstance(typed, str) else filled])
            for slot in (*SLOTS, "oblique"):
                if getattr(phrase, slot) == FILLER:
                    return phrase._replace(**{slot: ""}), slot
        raise InputError(f"{typed!r} needs one `?` for its verb or one of its nouns, as in `chef cut ? with knife`")

    def _from_slots(self, words: tuple[str | None, ...] | list[str | None]) -> Phrase:
        if not len(SLOTS) <= len(words) <= len(Phrase._fields):
            raise InputError(f"{words!r} is not (subject, verb, object). Use None for a missing noun.")
        return checked(Phrase(*(word or "" for word in words)))

    def _from_text(self, text: str) -> Phrase:
        words = text.strip().rstrip(".!?").split()
        if not words or len(text) > MAX_CHARACTERS:
            raise InputError(f"A phrase needs between 1 and {MAX_CHARACTERS:,} characters")
        is_sentence = "-" not in words and self._has_function_word(words)
        phrase = None if is_sentence else self._from_bare_words(words)
        return self._from_sentence(text) if phrase is None else phrase

    def _has_function_word(self, words: list[str]) -> bool:
        if self.lexicon.language != "en":
            return False
        lowered = " ".join(words).lower().replace("’", "'")
        has_negated_auxiliary = "n't" in lowered or lowered.partition(f" {NOT} ")[0] in AUXILIARIES
        return has_negated_auxiliary or not FUNCTION_WORDS.isdisjoint(lowered.split())

    def _from_bare_words(self, words: list[str]) -> Phrase | None:
        """`subject not verb object preposition noun`, or a part of that. None if they are not of this form."""
        oblique = {}
        if len(words) >= len(SLOTS) and self._is_preposition(words[-2], among=len(words)):
            *words, preposition, noun = words
            if self._is_particle(preposition, after=words):
                words = [*words[:-1], f"{words[-1]}_{preposition}", noun]
            else:
                oblique = {"preposition": preposition, "oblique": noun}
        phrase = self._from_core_words(words)
        return phrase._replace(**oblique) if phrase and oblique else phrase

    def _from_core_words(self, words: list[str]) -> Phrase | None:
        lowered = list(map(str.lower, words))
        if NOT in lowered:
            before, after = words[: lowered.index(NOT)], words[lowered.index(NOT) + 1 :]
            if len(before) > 1 or len(after) not in (1, 2):
                return None
            return from_words(" ".join([*(before or ["-"]), *after, "-"][: len(SLOTS)]))._replace(negation=NOT)
        if len(words) > len(SLOTS):
            return None
        if "-" in words:
            return from_words(" ".join(words))
        if len(words) == 1:
            return Phrase(verb=words[0])
        return self._from_two_words(*words) if len(words) == 2 else Phrase(*words)

    def _is_preposition(self, word: str, among: int) -> bool:
        """Of three words the middle one is the verb if it can be, as in `man like dog`."""
        count = self.lexicon.count(word, PREPOSITIONS)
        if among > len(SLOTS) or not count:
            return count > 0
        return count > CLASS_ODDS * self.lexicon.count(word, "verb")

    def _is_particle(self, word: str, after: list[str]) -> bool:
        """As in `army give up fort`, by the corpus's counts. Not as in `pour water down drain`."""
        *before, verb = after
        subject = [each for each in before if each.lower() not in (NOT, "-")]
        if len(subject) > 1 or any(self.lexicon.verb_odds(each) > 1 for each in subject):
            return False
        joined = self.lexicon.lemma(f"{verb}_{word}", "verb")
        return self.lexicon.count(joined, "verb") > self.lexicon.count(joined, PREPOSITIONAL_VERBS)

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
        if FILLER in (first, second):
            return with_object if second == FILLER else with_subject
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
    def _parser(self) -> Parser | None:
        from verbspace.parse.base import make_parser

        if self._parser_settings is None:
            return None
        parser = make_parser(self._parser_settings, self.lexicon.language)
        return parser if parser.environment() == CORE_ENVIRONMENT else None

    def _from_sentence(self, sentence: str) -> Phrase:
        from verbspace.triples.main_clause import main_clause

        if self._parser is None:
            raise InputError(f"No parser is at hand here, so write {sentence!r} as `subject verb object`")
        return main_clause(sentence, self._parser, self.lexicon.word_settings)

    def require_known(self, lemmas: Phrase, is_known_otherwise: Callable[[str], bool] = lambda _: False) -> None:
        for field, word_class in FIELD_CLASSES.items():
            word = getattr(lemmas, field)
            if word and not self.lexicon.has(word, word_class) and not is_known_otherwise(word):
                near = get_close_matches(without_mark(word), self.lexicon.frequent(word_class), n=4, cutoff=0.7)
                advice = f" Near spellings: {', '.join(near)}." if near else ""
                raise InputError(f"The corpus has no {word_class} `{without_mark(word)}`.{advice}")

    def known_lemmas(self, typed: Typed) -> Phrase:
        (lemmas,) = self.lexicon.lemmatised(self.read([typed]))
        self.require_known(lemmas)
        return lemmas
