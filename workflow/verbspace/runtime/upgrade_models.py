"""Give a run of format version 1 what today's own models need, and score them again.

Each file that this replaces is first kept in BEFORE, under its own path.
"""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from verbspace.counts.lexicon import preposition_arrays
from verbspace.data.record import write_config
from verbspace.io.arrays import read_arrays_and_notes, write_arrays
from verbspace.io.files import replacing
from verbspace.locations import environment_marker
from verbspace.models.loading import input_files, model_class
from verbspace.models.own.hybrid import Hybrid
from verbspace.models.steps import compose_phrases
from verbspace.queries.folder import RELATIONS, RunFolder, is_outdated
from verbspace.queries.sentences import stored_parses
from verbspace.report.page import write_page
from verbspace.report.table import write_results
from verbspace.runtime.environments import build_environment
from verbspace.runtime.overlays import defaults
from verbspace.scores.evaluate import score_model
from verbspace.scores.paired import write_paired_tests
from verbspace.scores.sentences import encode_sentences
from verbspace.settings.root import DEFAULT_MODEL, Settings, System
from verbspace.usage.relations import relate_verbs
from verbspace.usage.step import write_usage

BEFORE = "before-upgrade"
SUMMARIES = ("results.tsv", "results.md", "report.html", "results.svg", "results.tex", "paired-tests.tsv")


class Made(NamedTuple):
    """A file of the run, with the stage and the function that it belongs to."""

    path: str
    stage: str
    step: str


def _with_new_options(settings: Settings) -> Settings:
    models = dict(settings.models)
    for name, entry in models.items():
        if is_outdated(entry):
            default = "verbspace-hybrid" if issubclass(model_class(entry), Hybrid) else DEFAULT_MODEL
            models[name] = entry.model_copy(update={"options": defaults()["models"][default]["options"]})
    return settings.model_copy(update={"models": models})


class ModelUpgrade:
    def __init__(self, run: RunFolder) -> None:
        self.run = run
        # An interrupted upgrade may have got as far as the settings.
        self._keep("config.json")
        self._keep("manifest.json")
        stored = RunFolder(run.folder / BEFORE).settings
        self.systems = [system for system in stored.systems if is_outdated(stored.models[system.model])]
        self.settings = _with_new_options(stored)
        self.benchmarks = [run.file(f"benchmarks/{name}.parquet") for name in stored.benchmarks_in_use]
        self.made: list[Made] = []

    def _keep(self, path: str) -> None:
        original, kept = self.run.folder / path, self.run.folder / BEFORE / path
        if original.exists() and not kept.exists():
            with replacing(kept) as scratch:
                shutil.copy2(original, scratch)

    def _output(self, path: str, stage: str, step: Callable[..., object]) -> Path:
        print(f"Making {path}", file=sys.stderr)
        self.made.append(Made(path, stage, f"{step.__module__}:{step.__name__}"))
        return self.run.folder / path

    def _replaced(self, path: str, stage: str, step: Callable[..., object]) -> Path:
        self._keep(path)
        return self._output(path, stage, step)

    def _each(self, folder: str, systems: list[System]) -> list[Path]:
        return [self.run.file(f"{folder}/{system.vectors}/{system.model}.parquet") for system in systems]

    def _add_words(self) -> None:
        run = self.run
        arrays, notes = read_arrays_and_notes(run.file("counts/lexicon.npz"))
        arrays |= preposition_arrays(run.file("counts/adjuncts.parquet"))
        lexicon = self._replaced("counts/lexicon.npz", "counts", preposition_arrays)
        write_arrays(lexicon, arrays, language=notes["language"], words=notes["words"])
        lemmas = [run.file(f"triples/{shard.name}.lemmas.parquet") for shard, _ in stored_parses(run)]
        relate_verbs(lemmas, lexicon, self.settings.wordnet, self._output(RELATIONS, "usage", relate_verbs))

    def _add_model_inputs(self) -> None:
        file, settings = self.run.file, self.settings
        for vectors in sorted({system.vectors for system in self.systems}):
            write_usage(
                [path for _, path in stored_parses(self.run)],
                file(f"vectors/{vectors}.npz"),
                file("counts/words.parquet"),
                file("counts/logical.npz"),
                file("counts/transitive.npz"),
                file("counts/adjuncts.parquet"),
                settings.language,
                settings.words,
                self._output(f"usage/{vectors}.npz", "usage", write_usage),
            )
        if any(issubclass(model_class(settings.models[system.model]), Hybrid) for system in self.systems):
            if not environment_marker("encoder").exists():
                build_environment("encoder", environment_marker("encoder"))
            encode_sentences(
                self.benchmarks,
                file("benchmarks/phrases.parquet"),
                file("counts/lexicon.npz"),
                file("counts/transitive.npz"),
                settings.encoder,
                self._replaced("encoder/sentences.npz", "models", encode_sentences),
            )

    def _score(self, system: System) -> None:
        name = f"{system.vectors}/{system.model}.parquet"
        spec = self.settings.models[system.model].spec
        inputs = list(map(self.run.file, input_files(self.settings, system)))
        composed = self._replaced(f"composed/{name}", "models", compose_phrases)
        compose_phrases(inputs, self.run.file("benchmarks/phrases.parquet"), spec, composed)
        similarities = self._replaced(f"similarities/{name}", "scores", score_model)
        scores = self._replaced(f"scores/{name}", "scores", score_model)
        score_model(inputs, self.benchmarks, spec, system, self.settings.resamples, similarities, scores)

    def _summarise(self) -> None:
        file, settings = self.run.file, self.settings
        table, markdown, html, plot, latex, tests = (self._replaced(name, "report", write_page) for name in SUMMARIES)
        write_paired_tests([], [], [], settings.resamples, tests)
        shared: dict[str, Any] = {
            "scores": self._each("scores", settings.systems),
            "word_scores": sorted(self.run.folder.glob("scores/*.parquet")),
            "benchmarks": self.benchmarks,
            "paired_tests": tests,
            "plan": file("corpus/shards.parquet"),
            "word_counts": file("counts/words.parquet"),
        }
        write_results(**shared, table=table, markdown=markdown)
        write_page(
            **shared,
            config=file("config.json"),
            default_similarities=self._each("similarities", [self.run.system()]),
            prototypes=[],
            lexicon=file("counts/lexicon.npz"),
            corpus_files=file("corpus/files.parquet"),
            triples=file("counts/triples.parquet"),
            timings=self.run.folder / "timings",
            html=html,
            plot=plot,
            latex=latex,
        )

    def make(self) -> list[Made]:
        self._add_words()
        self._add_model_inputs()
        for system in self.systems:
            self._score(system)
        if self.systems:
            config = self._output("config.json", "report", write_config)
            write_config(self.settings, self.run.record.parser, {}, config)
            self._summarise()
        return self.made
