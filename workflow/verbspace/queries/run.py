"""The object that `verbspace.load` returns."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from scipy import sparse

from verbspace.artifacts import NO_VECTORS, applicable_benchmarks
from verbspace.counts.matrices import VerbNounTables
from verbspace.errors import InputError, unknown
from verbspace.models.base import Matrix, Model, row_dots
from verbspace.phrases import Phrase
from verbspace.queries.folder import DEFAULT_MODEL, RunFolder, System
from verbspace.queries.reading import PhraseReader, Typed
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.evaluate import SCORES, pair_scores, phrase_scores, score_rows
from verbspace.scores.metrics import coverage
from verbspace.scores.significance import differences
from verbspace.storage import read_table
from verbspace.vectors.space import WordVectors
from verbspace.words import shown

if TYPE_CHECKING:
    import pandas as pd
    from gensim.models import KeyedVectors

    from verbspace.models.selection import Selection

PARAPHRASE_CANDIDATES = 1000
WHY_NOT = "a word is too rare, or a noun that it needs is missing"


def _frame(rows: Iterable[Mapping[str, Any]], columns: Sequence[str] | None = None) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(list(rows), columns=columns)


class Run:
    """A phrase is "man draw sword", "draw sword", "man draw", a plain sentence, or (subject, verb, object).

    `model` and `vectors` name a row of the results table. The default is `verbspace`, or else the first.
    """

    def __init__(self, folder: Path) -> None:
        self.files = RunFolder(folder)
        if not (folder / "manifest.json").exists():
            raise InputError(f"{folder} is not a finished run: its last run is under way, or stopped early")
        self._reader = PhraseReader(self.files.lexicon, self.files.config)

    @property
    def models(self) -> list[System]:
        """Each (model, vectors) that the run has."""
        return list(self.files.systems)

    def results(self) -> pd.DataFrame:
        paths = (self.files.file("scores", system.vectors, system.model) for system in self.files.systems)
        return _frame((row for path in paths for row in read_table(path).to_pylist()), SCORES.names)

    def _model(self, system: System, phrases: Sequence[Phrase]) -> Model:
        model = self.files.model(system)
        for remark in model.remarks(phrases):
            warnings.warn(remark, stacklevel=3)
        return model

    def _vectors(self, system: System) -> WordVectors:
        if system.vectors == NO_VECTORS:
            raise InputError(f"{system.model} uses no word vectors")
        return self.files.model(system).resources.vectors

    def _known(self, system: System, *typed: Typed) -> list[Phrase]:
        phrases = self._reader.read(typed)
        for phrase in phrases:
            is_loaded = self.files.config["vectors"].get(system.vectors, {}).get("method") == "load"
            rows = self._vectors(system).rows(phrase) if is_loaded else [-1] * len(phrase)
            self._reader.require_known(phrase, [word for word, row in zip(phrase, rows, strict=True) if row >= 0])
        return phrases

    def embed(self, phrases: Iterable[Typed], model: str | None = None, vectors: str | None = None) -> Matrix:
        """A row for each phrase, with a model's parts side by side. It is zero where the model cannot compose."""
        system, read = (
            self.files.system(model, vectors),
            self._reader.read([phrases] if isinstance(phrases, str) else phrases),
        )
        composer = self._model(system, read)
        if not composer.has_vectors or not read:
            raise InputError(
                f"{system.model} compares matrices without building them" if read else "No phrases to embed"
            )
        composer.prepare(read)
        batches = [
            composer.embed(read[start : start + composer.batch]) for start in range(0, len(read), composer.batch)
        ]
        is_dense = all(isinstance(part, np.ndarray) for part in batches[0])
        matrix = (
            np.block(batches)
            if is_dense
            else sparse.block_array([list(map(sparse.csr_array, parts)) for parts in batches], format="csr")
        )
        matrix[np.flatnonzero(np.isnan(row_dots(matrix, matrix)))] = 0
        return matrix

    def score(
        self, pairs: Iterable[tuple[Typed, Typed]], model: str | None = None, vectors: str | None = None
    ) -> np.ndarray:
        """A score for each pair, and NaN where the model cannot give one."""
        system = self.files.system(model, vectors)
        phrases = self._reader.read((phrase for left, right in pairs for phrase in (left, right)), strict=False)
        entry = self.files.config["models"][system.model]
        return phrase_scores(self._model(system, phrases), entry, phrases[::2], phrases[1::2])

    def similarity(self, left: Typed, right: Typed, model: str | None = None, vectors: str | None = None) -> float:
        """One pair's score. An unknown word is an `InputError` that lists near spellings."""
        system = self.files.system(model, vectors)
        first, second = self._known(system, left, right)
        score = phrase_scores(
            self._model(system, [first, second]), self.files.config["models"][system.model], [first], [second]
        )[0]
        if np.isnan(score):
            raise InputError(f"{system.model} cannot score `{first}` against `{second}`: {WHY_NOT}")
        return float(score)

    def paraphrases(
        self, phrase: Typed, top: int = 10, model: str | None = None, vectors: str | None = None
    ) -> pd.DataFrame:
        """Of the corpus's most frequent verbs, those that best stand in for this one with these arguments."""
        system = self.files.system(model, vectors)
        (read,) = self._known(system, phrase)
        verbs = [verb for verb in self._frequent_verbs if verb != read.verb]
        others = [read._replace(verb=verb) for verb in verbs]
        scores = phrase_scores(
            self._model(system, [read]), self.files.config["models"][system.model], [read] * len(verbs), others
        )
        if np.isnan(scores).all():
            raise InputError(f"{system.model} cannot compose `{read}`: {WHY_NOT}")
        best = np.argsort(-scores, kind="stable")[: min(top, np.isfinite(scores).sum())]
        return _frame({"verb": shown(verbs[place]), "score": scores[place]} for place in best)

    @cached_property
    def _frequent_verbs(self) -> list[str]:
        lexicon = self.files.lexicon
        return sorted(map(lexicon.spelling.verb, lexicon.frequent("verb")[:PARAPHRASE_CANDIDATES]))

    @cached_property
    def _logical_counts(self) -> VerbNounTables:
        return VerbNounTables.read(self.files.file("logical"))

    def profile(self, verb: str, top: int = 10) -> pd.DataFrame:
        """A verb's typical subjects and objects, with count and PPMI."""
        from verbspace.queries.profile import typical_nouns

        (phrase,) = self._reader.read([("", verb, "")])
        self._reader.require_known(phrase)
        return _frame(typical_nouns(self._logical_counts, phrase.verb, top), ["role", "noun", "count", "ppmi"])

    def plausibility(self, phrase: Typed) -> float:
        """In nats, by the `verbspace` model: above 0, the verb takes such nouns more than verbs in general do."""
        system = self.files.system(DEFAULT_MODEL)
        return cast("Selection", self.files.model(system)).plausibility(self._known(system, phrase)[0])

    def explain(
        self, left: Typed, right: Typed, top: int = 10, model: str | None = None, vectors: str | None = None
    ) -> pd.DataFrame:
        """The prototype words (with counts) or noun coordinates (with shares of the cosine) behind a score."""
        system = self.files.system(model, vectors)
        first, second = self._known(system, left, right)
        rows = self._model(system, [first, second]).explain(first, second, top)
        return _frame((row | {"word": shown(row["word"])} for row in rows), ["part", "word", "value"])

    def examples(self, phrase: Typed, top: int = 10) -> pd.DataFrame:
        """Corpus sentences that have the phrase in its logical roles, with their file and line."""
        from verbspace.queries.sentences import examples

        (read,) = self._reader.read([phrase])
        self._reader.require_known(read)
        return _frame(islice(examples(self.files, read), top), ["sentence", "source", "line"])

    def keyed_vectors(self, vectors: str | None = None) -> KeyedVectors:
        """The word vectors for gensim; `.save_word2vec_format(path)` writes them."""
        from gensim.models import KeyedVectors

        words = self._vectors(self.files.system(None, vectors))
        exported = KeyedVectors(words.dimensions)
        exported.add_vectors(list(words.index.words), words.matrix)
        return exported

    def _benchmark_scores(self, benchmark: Benchmark, system: System) -> np.ndarray:
        return pair_scores(self.files.model(system), self.files.config["models"][system.model], benchmark.pairs)

    def evaluate(
        self, file: str | Path, model: str | None = None, vectors: str | None = None,
        columns: Mapping[str, str] | None = None, encoding: str = "utf-8",
    ) -> pd.DataFrame:  # fmt: skip
        """Rows as in results.tsv for a file of ratings: every model's, unless one is named."""
        from verbspace.scores.readers import read_benchmark

        path, config = Path(file), self.files.config
        entries = {name: entry for name, entry in config["benchmarks"].items() if "split" not in entry}
        name = next(
            (
                name
                for name, entry in entries.items()
                if path.name == entry.get("file") or str(path.resolve()) == entry.get("path")
            ),
            path.stem,
        )
        benchmark = read_benchmark(name, path, encoding, columns or entries.get(name, {}).get("columns"))
        rows = []
        for system in self.files.matching(model, vectors):
            rows += score_rows(*system, benchmark, self._benchmark_scores(benchmark, system), config["resamples"])
            self.files.forget(system)
        return _frame(rows, SCORES.names)

    def compare(
        self, against: str | Path | Run, model: str | None = None, vectors: str | None = None,
        benchmark: str | None = None, encoding: str = "utf-8",
    ) -> pd.DataFrame:  # fmt: skip
        """A paired bootstrap against another model ("add", "add:skipgram"), another run, or a file of scores."""
        from verbspace.queries.pair_files import OutsideScores

        system, names = self.files.system(model, vectors), applicable_benchmarks(self.files.config)
        if benchmark not in (None, *names):
            raise unknown("benchmark", benchmark, names)
        other_model, _, other_vectors = str(against).partition(":")
        rival: OutsideScores | tuple[Run, System]
        if isinstance(against, str) and (other_model in dict(self.files.systems) or not Path(against).exists()):
            shares_vectors = System(other_model, system.vectors) in self.files.systems
            rival = self, self.files.system(other_model, other_vectors or (system.vectors if shares_vectors else None))
        elif isinstance(against, Run) or Path(against).is_dir():
            run = against if isinstance(against, Run) else Run(Path(against))
            rival = run, run.files.system(*system)
        else:
            rival = OutsideScores(Path(against), encoding)
        rows = []
        for name in [benchmark] if benchmark else names:
            if (table := Benchmark.read(self.files.folder / f"benchmarks/{name}.parquet")).pairs:
                second = (
                    rival.on(table) if isinstance(rival, OutsideScores) else rival[0]._benchmark_scores(table, rival[1])
                )
                first = self._benchmark_scores(table, system)
                if all(2 * covered >= items for items, covered in (coverage(table, first), coverage(table, second))):
                    rows += differences(table, first, second, self.files.config["resamples"])
        if not rows:
            raise InputError("There is no benchmark of which both sides score at least half")
        return _frame(rows)
