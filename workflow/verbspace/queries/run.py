"""The object that `verbspace.load` returns. Each query imports just what it needs, so that it starts quickly."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import scipy

from verbspace.data.phrases import Phrase
from verbspace.data.similarity import Matrix, row_dots
from verbspace.data.words import without_mark
from verbspace.io.errors import InputError
from verbspace.io.imports import gensim_folder
from verbspace.models.base import Model, Reason
from verbspace.queries.loaded import Drawing
from verbspace.queries.paraphrases import Paraphrase, ranked_verbs
from verbspace.queries.snapshot import query
from verbspace.queries.words import WordQueries
from verbspace.settings.entries import NO_VECTORS
from verbspace.settings.root import DEFAULT_MODEL, System, preferred
from verbspace.settings.vectors import GoogleNews, Loaded
from verbspace.triples.reading import Typed, is_one_phrase

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa
    from gensim.models import KeyedVectors

    from verbspace.queries.clauses import Conditions, Some


def _with_remarks(model: Model, phrases: list[Phrase]) -> list[Phrase]:
    remarks = model.remarks(phrases)
    if not model.reads_whole_clauses and any(phrase.oblique or phrase.negation for phrase in phrases):
        remarks.append("This model leaves out negations and prepositional arguments")
    for remark in remarks:
        warnings.warn(remark, stacklevel=5)
    return phrases


class Queries[Table](WordQueries[Table]):
    """All that a finished run can be asked. Those about phrases and scores are here."""

    @query
    def results(self) -> Table:
        from verbspace.scores.results import Score, read_scores

        return self._table(Score._fields, read_scores(self.files.score_files))

    def _read(self, model: Model, typed: Iterable[Typed], strict: bool = True) -> list[Phrase]:
        """The phrases as the model takes them."""
        return _with_remarks(model, model.lemmatised(self.files.reader.read(typed, strict)))

    def _read_known(self, system: System, *typed: Typed) -> list[Phrase]:
        """As `_read`, but a word that the run does not know is an error."""
        model = self.files.model(system)
        is_loaded = isinstance(self.files.settings.source_entry(system.vectors), Loaded | GoogleNews)
        phrases = model.lemmatised(self.files.reader.read(typed))
        for phrase in phrases if model.needs_corpus_words else ():
            self.files.reader.require_known(phrase, lambda word: is_loaded and word in self.files.word_vectors(system))
        return _with_remarks(model, phrases)

    @query
    def embed(self, phrases: Iterable[Typed], model: str | None = None, vectors: str | None = None) -> Matrix:
        """A row for each phrase, with a model's parts side by side. It is zero where the model cannot compose."""
        system = self.files.system(model, vectors)
        composer = self.files.model(system)
        if not composer.has_vectors:
            raise InputError(f"{system.model} scores pairs without building a vector for each phrase")
        read = self._read(composer, [phrases] if isinstance(phrases, str) else phrases)
        if not read:
            raise InputError("No phrases to embed")
        blocks = [parts for _, parts in composer.batches_of_parts(read)]
        if all(isinstance(part, np.ndarray) for part in blocks[0]):
            matrix = np.block(blocks)
        else:
            sparse_blocks = [[scipy.sparse.csr_array(part) for part in parts] for parts in blocks]
            matrix = scipy.sparse.block_array(sparse_blocks, format="csr")
        matrix[np.flatnonzero(np.isnan(row_dots(matrix, matrix)))] = 0
        return matrix

    @query
    def score(
        self, pairs: Iterable[tuple[Typed, Typed]], model: str | None = None, vectors: str | None = None
    ) -> np.ndarray:
        """A score for each pair, and NaN where the model cannot give one."""
        scorer = self.files.model(self.files.system(model, vectors))
        phrases = self._read(scorer, (phrase for left, right in pairs for phrase in (left, right)), strict=False)
        return scorer.similarity(phrases[::2], phrases[1::2])

    @query
    def similarity(self, left: Typed, right: Typed, model: str | None = None, vectors: str | None = None) -> float:
        """One pair's score. An unknown word is an `InputError` that lists near spellings."""
        system = self.files.system(model, vectors)
        scorer = self.files.model(system)
        first, second = self._read_known(system, left, right)
        (score,) = scorer.similarity([first], [second])
        if np.isnan(score):
            raise InputError(f"{system.model} cannot score `{first}` against `{second}`: {scorer.why_no_score}")
        return float(score)

    @query
    def paraphrases(
        self,
        phrase: Typed,
        top: int = 10,
        model: str | None = None,
        vectors: str | None = None,
        opposites: bool = False,
    ) -> Table:
        """Of the corpus's frequent verbs, those that best stand in for this one here; or else its `opposites`."""
        system = self.files.system(model, vectors)
        (original,) = self._read_known(system, phrase)
        return self._table(Paraphrase._fields, ranked_verbs(self.files, system, original, opposites)[:top])

    def _plausibility_system(self) -> System:
        if DEFAULT_MODEL not in dict(self.models):
            raise InputError(f"Plausibility comes from the model `{DEFAULT_MODEL}`, which this run does not have")
        return self.files.system(DEFAULT_MODEL)

    @query
    def plausibility(self, phrase: Typed | Iterable[Typed] | Path, encoding: str = "utf-8") -> float | Table:
        """How well the arguments suit the verb and each other. Each part is about 0 for a middling noun.

        A list of phrases, or the `Path` of a file of them, gives a table with each role's part.
        """
        system = self._plausibility_system()
        rater = self.files.model(system)
        if is_one_phrase(phrase):
            return float(rater.plausibilities(self._read_known(system, phrase))["plausibility"][0])
        if isinstance(phrase, Path):
            from verbspace.scores.phrase_files import read_phrase_file

            texts, read = zip(*read_phrase_file(phrase, encoding, self.files.reader), strict=True)
        else:
            typed = list(phrase)
            read = tuple(self.files.reader.read(typed, strict=False))
            texts = tuple(
                each if isinstance(each, str) else str(slots) for each, slots in zip(typed, read, strict=True)
            )
        lemmas = _with_remarks(rater, rater.lemmatised(read))
        parts = rater.plausibilities(lemmas)
        readings = [str(each._replace(verb=without_mark(each.verb))) for each in lemmas]
        rows = zip(texts, readings, *(values.tolist() for values in parts.values()), strict=True)
        return self._table(["phrase", "read_as", *parts], rows)

    @query
    def complete(self, phrase: Typed, top: int = 10) -> Table:
        """The likeliest and least likely fillers of the gap in `chef cut ? with knife`, with their frequencies."""
        from verbspace.models.own.flagship import Verbspace
        from verbspace.queries.completions import Completion, completions

        rater = self.files.model(self._plausibility_system())
        if not isinstance(rater, Verbspace):
            raise InputError(f"Completions need the built-in `{DEFAULT_MODEL}`, and this run has another by that name")
        typed, slot = self.files.reader.read_with_gap(phrase)
        (lemmas,) = rater.lemmatised([typed])
        self.files.reader.require_known(lemmas)
        return self._table(Completion._fields, completions(rater, lemmas, slot, top))

    @query
    def explain(
        self, left: Typed, right: Typed, top: int = 10, model: str | None = None, vectors: str | None = None
    ) -> Table:
        """The factors, prototype words (with counts) or nouns (with shares of the cosine) behind a score."""
        system = self.files.system(model, vectors)
        first, second = self._read_known(system, left, right)
        reasons = self.files.model(system).explain(first, second, top)
        return self._table(Reason._fields, [(part, without_mark(word), value) for part, word, value in reasons])

    @query
    def keyed_vectors(self, vectors: str | None = None) -> KeyedVectors:
        """The word vectors for gensim; `.save_word2vec_format(path)` writes them."""
        gensim_folder("`keyed_vectors`")
        from gensim.models import KeyedVectors

        systems = self.files.matching(None, vectors)
        with_vectors = [system for system in systems if system.vectors != NO_VECTORS]
        words = self.files.word_vectors(preferred(with_vectors or systems))
        exported = KeyedVectors(words.dimensions)
        exported.add_vectors(list(words.index.words), words.matrix)
        return exported

    @query
    def pairs(self, *benchmarks: str) -> Table:
        """The distinct pairs of these benchmarks, or of all, with an empty `score` for another system to fill in."""
        from verbspace.queries.benchmarks import distinct_pairs
        from verbspace.scores.pair_files import scored_pair_table

        pairs = distinct_pairs(self.files, benchmarks)
        return self._table(*scored_pair_table(pairs, [np.nan for _ in pairs]))

    @query
    def evaluate(
        self,
        file: str | Path,
        model: str | None = None,
        vectors: str | None = None,
        columns: Mapping[str, str] | None = None,
        encoding: str = "utf-8",
    ) -> Table:
        """Rows as in results.tsv for a file of ratings: every model's, unless one is named."""
        from verbspace.queries import benchmarks
        from verbspace.scores.results import Score

        ratings = benchmarks.read_ratings(self.files, Path(file), columns, encoding)
        return self._table(Score._fields, benchmarks.evaluate(self.files, self.files.matching(model, vectors), ratings))

    @query
    def compare(
        self,
        against: str | Path | Queries[Any] | None = None,
        model: str | None = None,
        vectors: str | None = None,
        benchmark: str | None = None,
        encoding: str = "utf-8",
    ) -> Table:
        """A paired bootstrap against another model ("add", "add:skipgram"), another run, or a file of scores.

        With none of those, of every two systems, or of `model` and each other one, corrected for multiple tests.
        """
        from verbspace.queries import comparisons

        if against is None:
            rows = comparisons.compare_all(self.files, model, vectors, benchmark)
            return self._table(comparisons.ALL_PAIRS_COLUMNS, rows)
        system = self.files.system(model, vectors)
        if isinstance(against, str) and self._names_a_model(against):
            rival = comparisons.scorer_of_name(self.files, against, beside=system)
        elif isinstance(against, Queries) or Path(against).is_dir():
            rival = comparisons.scorer_of_run(self._files_of(against), system)
        else:
            rival = comparisons.scorer_of_file(self.files, Path(against), encoding)
        ours = comparisons.scorer_of(self.files, system)
        return self._table(comparisons.COLUMNS, comparisons.compare(self.files, ours, rival, benchmark))

    def _names_a_model(self, text: str) -> bool:
        """What is no file either is taken for a mistyped model."""
        model, _, _ = text.partition(":")
        return model in dict(self.models) or not Path(text).exists()


def _data_frame(columns: Sequence[str], rows: Iterable[Sequence[Any]], drawing: Drawing | None = None) -> pd.DataFrame:
    from verbspace.queries.frames import data_frame

    return data_frame(columns, rows, drawing)


def _frame_of(table: pa.Table) -> pd.DataFrame:
    from verbspace.queries.frames import frame_of

    return frame_of(table)


class Run(Queries["pd.DataFrame"]):
    """A phrase is "man draw sword", "firm not rely on oil", a plain sentence, or (subject, verb, object).

    `model` and `vectors` name a row of the results table. The default is `verbspace`, or else the first.

    It is a snapshot: threads can share it, it can be pickled, and after a rerun it says that it is out of date.
    """

    _for_many_queries = True

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, _data_frame)

    @query
    def _clause_tables(self, verb: Some, noun: Some, where: Conditions) -> tuple[pa.Schema, Iterator[pa.Table]]:
        from verbspace.queries.clauses import RunClauses, selection
        from verbspace.triples.listing import clause_tables

        return clause_tables(RunClauses(self.files), selection(verb, noun, where))

    def clause_batches(self, verb: Some = None, noun: Some = None, where: Conditions = None) -> Iterator[pd.DataFrame]:
        """As `clauses`, in pieces of at most some 40,000 rows, for a corpus whose clauses do not fit in memory."""
        _, tables = self._clause_tables(verb, noun, where)
        while True:
            with self.snapshot.answering():
                table = next(tables, None)
            if table is None:
                return
            yield _frame_of(table)

    @query
    def clauses(self, verb: Some = None, noun: Some = None, where: Conditions = None) -> pd.DataFrame:
        """A row for each occurrence of a verb. Each filter takes a value or a list: `where={"year": [1990, 1991]}`."""
        import pyarrow as pa

        schema, tables = self._clause_tables(verb, noun, where)
        return _frame_of(pa.concat_tables([schema.empty_table(), *tables]))

    @query
    def triples(self, by: Some = None, verb: Some = None, noun: Some = None, where: Conditions = None) -> pd.DataFrame:
        """Counts of subject, verb and object, apart for each value of the columns `by`."""
        from verbspace.queries.clauses import RunClauses, as_list, selection
        from verbspace.triples.listing import count_triples

        return _frame_of(count_triples(RunClauses(self.files), selection(verb, noun, where), as_list(by)))
