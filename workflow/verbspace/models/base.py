"""What a model is."""

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import numpy as np

from verbspace.data.lexicon import Lexicon
from verbspace.data.phrases import SLOTS, Phrase, column
from verbspace.data.similarity import Matrix, cosines, row_dots
from verbspace.io.arrays import Arrays, read_arrays
from verbspace.io.downloads import is_offline
from verbspace.io.errors import InputError
from verbspace.models.inputs import WORD_VECTORS, Input
from verbspace.settings.base import Section

FITTED = "fitted/{vectors}/{model}.npz"


class Reason(NamedTuple):
    """A row of an explanation."""

    part: str
    word: str
    value: float


class Model:
    """A subclass declares its `Options` and inputs, and gives `embed` or `compare`.

    Phrases hold lemmas. A score of NaN means that the model cannot score the pair.
    """

    class Options(Section):
        """What `options` in the model's entry may hold. A `Path` is a file whose edits rerun the model."""

    options: Options

    lexicon = Input(Lexicon.read, "counts/lexicon.npz")
    fitted = Input(read_arrays, FITTED)

    # Whether a composed vector can be compared with a single word's.
    in_word_space: ClassVar[bool] = False
    # Whether, outside word space, it can still compare a phrase with a verb alone.
    has_bare_verbs: ClassVar[bool] = False
    # Whether a word that the corpus lacks is a mistake in a query.
    needs_corpus_words: ClassVar[bool] = True
    # Whether a phrase's oblique and its negation count.
    reads_whole_clauses: ClassVar[bool] = False
    # How many of the most frequent verbs are tried as paraphrases.
    candidates: ClassVar[int] = 1000
    why_no_score: ClassVar[str] = "a word is too rare, or a noun that it needs is missing"
    batch = 1024

    def __init__(self, options: Mapping[str, Any], files: Mapping[str, Path], landmark: str = "composed") -> None:
        """`files` has a file for each of `input_paths`."""
        self.options = self.Options(**options)
        self.files = files
        self.landmark = landmark
        self.may_download = not is_offline()

    # What a subclass gives

    def embed(self, phrases: Sequence[Phrase]) -> Matrix | list[Matrix]:
        """A row for each phrase, in one matrix or in several parts."""
        raise NotImplementedError

    def combine(self, parts: list[np.ndarray], left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        """The score, from the cosine of each part."""
        return np.asarray(np.prod(parts, axis=0))

    def compare(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        """Score one batch of pairs. By default through `embed`, with each distinct phrase composed once."""
        rows: dict[Phrase, int] = {}
        left_rows = np.array([rows.setdefault(phrase, len(rows)) for phrase in left])
        right_rows = np.array([rows.setdefault(phrase, len(rows)) for phrase in right])
        part_cosines = []
        for part in self.parts(list(rows)):
            lengths = np.sqrt(row_dots(part, part))
            dots = row_dots(part[left_rows], part[right_rows])
            with np.errstate(invalid="ignore", divide="ignore"):
                part_cosines.append(dots / (lengths[left_rows] * lengths[right_rows]))
        return self.combine(part_cosines, left, right)

    def compare_paraphrases(self, left: Sequence[Phrase], right: Sequence[Phrase]) -> np.ndarray:
        """As `compare`, for how well each right phrase's verb stands in for the left one's."""
        return self.compare(left, right)

    def shortlist(self, phrase: Phrase, candidates: Sequence[Phrase]) -> list[Phrase]:
        """The paraphrases that are worth scoring."""
        return list(candidates)

    def fit(self, phrases: Sequence[Phrase]) -> Arrays:
        """Arrays to store, in a job of its own, and to find as `fitted` from then on. It gets the stored phrases."""
        raise NotImplementedError

    def lemmatised(self, phrases: Sequence[Phrase]) -> list[Phrase]:
        """From words as people typed them to what the other methods get."""
        return self.lexicon.lemmatised(phrases)

    def prepare(self, phrases: Sequence[Phrase]) -> None:
        """Called with all the phrases before their batches, for work that is cheaper done at once."""

    def explain(self, left: Phrase, right: Phrase, top: int) -> list[Reason]:
        """What lies behind a pair's score. By default, the cosines of the words."""
        names = [name for name, declared in self.inputs().items() if declared.paths == (WORD_VECTORS,)]
        if not names:
            raise InputError("This model cannot explain a score: it has no word vectors, and no `explain` of its own")
        return word_cosines(getattr(self, names[0]).of, left, right, SLOTS)

    def plausibility(self, phrases: Sequence[Phrase]) -> dict[str, np.ndarray]:
        """Named parts, which add up to each phrase's plausibility."""
        raise InputError("This model does not rate plausibility")

    def remarks(self, phrases: Sequence[Phrase]) -> list[str]:
        """What a user should know about how these phrases are treated."""
        return []

    @property
    def has_vectors(self) -> bool:
        return self.gives("embed")

    @property
    def has_exact_scores(self) -> bool:
        """Cosines that agree to 7 decimals tie. Other scores, such as probabilities, may be far smaller than that."""
        return self.gives("compare")

    # What the workflow and the queries call

    @classmethod
    def gives(cls, method: str) -> bool:
        return getattr(cls, method) is not getattr(Model, method)

    @classmethod
    def inputs(cls) -> dict[str, Input[Any]]:
        return dict(inspect.getmembers(cls, lambda member: isinstance(member, Input)))

    @classmethod
    def input_paths(cls, fitting: bool = False) -> list[str]:
        """The files that the model reads, or that its `fit` does."""
        paths = {path for declared in cls.inputs().values() for path in declared.paths}
        if fitting or not cls.gives("fit"):
            paths.discard(FITTED)
        return sorted(paths)

    @classmethod
    def uses_word_vectors(cls) -> bool:
        return any("{vectors}" in path for path in cls.input_paths(fitting=True))

    def parts(self, phrases: Sequence[Phrase]) -> list[Matrix]:
        """What `embed` gives, always as a list."""
        embedded = self.embed(phrases)
        parts = embedded if isinstance(embedded, list) else [embedded]
        for part in parts:
            shape = np.shape(part)
            if not hasattr(part, "shape") or len(shape) != 2 or shape[0] != len(phrases):
                raise InputError(
                    f"{type(self).__name__}.embed must return a matrix with a row for each phrase, or a list of such "
                    f"matrices. For {len(phrases)} phrases, it gave a {type(part).__name__} of shape {shape}."
                )
        return parts

    def batches_of_parts(self, phrases: Sequence[Phrase]) -> Iterator[tuple[slice, list[Matrix]]]:
        """The vectors of any number of phrases, with the places of each batch."""
        self.prepare(phrases)
        for start in range(0, len(phrases), self.batch):
            places = slice(start, start + self.batch)
            yield places, self.parts(phrases[places])

    def plausibilities(self, phrases: Sequence[Phrase]) -> dict[str, np.ndarray]:
        """The parts of any number of phrases, after their sum."""
        batches = [
            self.plausibility(phrases[start : start + self.batch])
            for start in range(0, max(1, len(phrases)), self.batch)
        ]
        parts = {name: np.concatenate([batch[name] for batch in batches]) for name in batches[0]}
        return {"plausibility": np.sum(list(parts.values()), axis=0), **parts}

    def similarity(self, left: Sequence[Phrase], right: Sequence[Phrase], as_paraphrases: bool = False) -> np.ndarray:
        """Score any number of pairs, in batches that keep each verb's pairs together."""
        compare = self.compare_paraphrases if as_paraphrases else self.compare
        if not self.reads_whole_clauses:
            left, right = map(_cores, (left, right))
        if self.landmark == "bare":
            right = list(map(_bare_landmark, left, right, strict=True))
        verbs = list(zip(column(left, "verb"), column(right, "verb"), strict=True))
        order = sorted(range(len(verbs)), key=verbs.__getitem__)
        scores = np.empty(len(left))
        self.prepare([*left, *right])
        for start in range(0, len(order), self.batch):
            places = order[start : start + self.batch]
            compared = compare([left[place] for place in places], [right[place] for place in places])
            if np.shape(compared) != (len(places),):
                raise InputError(f"{type(self).__name__}.compare must return one score for each pair")
            scores[places] = compared
        return np.where(np.isfinite(scores), scores, np.nan)


def _cores(phrases: Sequence[Phrase]) -> list[Phrase]:
    return [phrase.core if phrase.oblique or phrase.negation else phrase for phrase in phrases]


def _bare_landmark(left: Phrase, right: Phrase) -> Phrase:
    """Where two phrases differ in the verb alone, the second is just its verb."""
    differs_in_verb_alone = left.verb != right.verb and left._replace(verb=right.verb) == right
    return right.alone("verb") if differs_in_verb_alone else right


def word_cosines(
    vectors_of: Callable[[list[str]], np.ndarray], left: Phrase, right: Phrase, slots: Sequence[str]
) -> list[Reason]:
    """The cosine of the two phrases' words, in each slot that both fill."""
    reasons = []
    for slot in slots:
        first, second = getattr(left, slot), getattr(right, slot)
        if first and second:
            (cosine,) = cosines(vectors_of([first]), vectors_of([second]))
            reasons.append(Reason(f"cosine of {slot}s", f"{first} ~ {second}", float(cosine)))
    return reasons
