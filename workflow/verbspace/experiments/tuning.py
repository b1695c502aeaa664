"""The step that searches for the `verbspace` settings, and ablates them, on tuning data alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from verbspace.data.lexicon import Lexicon
from verbspace.data.matrices import VerbNounTables
from verbspace.data.record import RunRecord
from verbspace.data.similarity import filled
from verbspace.data.space import WordVectors
from verbspace.experiments.objective import Objective, Outcome, simlex_phrases
from verbspace.io.errors import InputError
from verbspace.io.files import write_text
from verbspace.io.tsv import tsv
from verbspace.models.base import Model
from verbspace.models.loading import open_system
from verbspace.models.own.evidence import Evidence, Weights
from verbspace.models.own.flagship import Verbspace
from verbspace.models.own.hybrid import mixed
from verbspace.models.tensors.implicit import TrainedTensor
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.evaluate import compared_phrases, pair_scores
from verbspace.settings.root import DEFAULT_MODEL

# Settings by name and, once they have been tried, the fields of their Outcome.
type Trial = dict[str, Any]

# The search starts from the first value of each, which is the plainest, and changes one at a time.
STRUCTURE: dict[str, list[Any]] = {
    "vectors": ["ppmi-svd", "skipgram"],
    "sharpness": [1, 2, 3],
    "verb_weight": [1, 0.5],
}
WEIGHTS: dict[str, list[float]] = {
    "fit": [0, 0.05, 0.1, 0.15, 0.2],
    "words": [1, 0.5, 2, 3, 4, 6],
    "tensor": [0, 0.5, 1, 1.5, 2, 3],
    "subject": [1, 0, 0.5],
}
SHARES = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8]
ENCODER = "sentence-encoder"
MODELS_TO_MIX_IN = ("cocomp-pair-add", "verb-only", ENCODER)

# A change has to gain this much, so that noise does not keep a part.
MIN_GAIN = 0.002

# Not quite 0, since a bare RELPRON term has no evidence but `words`.
NO_WEIGHT = 1e-9


def climb(grid: Mapping[str, Sequence[Any]], measure: Callable[[Trial], float], rounds: int) -> Trial:
    best = {name: values[0] for name, values in grid.items()}
    for _ in range(rounds):
        for name, values in grid.items():
            challenger = max((best | {name: value} for value in values), key=measure)
            if measure(challenger) > measure(best) + MIN_GAIN:
                best = challenger
    return best


def _evidence(model: Verbspace, benchmark: Benchmark) -> Evidence:
    left, right = map(model.lemmatised, compared_phrases(benchmark.pairs, model.in_word_space))
    starts = range(0, len(left), model.batch)
    batches = [
        model.evidence(left[start : start + model.batch], right[start : start + model.batch]) for start in starts
    ]
    return Evidence(*map(np.concatenate, zip(*batches, strict=True)))


class Search:
    """`fitted_model` gives the model of a structure. Its evidence is gathered once, and then weighed many times."""

    def __init__(self, objective: Objective, fitted_model: Callable[[Trial], Verbspace]) -> None:
        self.objective = objective
        self.fitted_model = fitted_model
        self.tried: dict[tuple[Any, ...], Trial] = {}

    def evidence(self, structure: Trial) -> list[Evidence]:
        model = self.fitted_model(structure)
        return [_evidence(model, benchmark) for benchmark in self.objective.benchmarks]

    def weigh(self, evidence: Sequence[Evidence], grid: Mapping[str, Sequence[float]]) -> Trial:
        @cache
        def outcome(weights: Weights) -> Outcome:
            return self.objective([each.score(weights) for each in evidence])

        best = climb(grid, lambda weights: outcome(Weights(**weights)).objective, rounds=2)
        return best | outcome(Weights(**best))._asdict()

    def attempt(self, structure: Trial) -> Trial:
        """A structure with its best weights and their outcome."""
        key = tuple(structure.values())
        if key not in self.tried:
            self.tried[key] = structure | self.weigh(self.evidence(structure), WEIGHTS)
            print(self.tried[key], flush=True)
        return self.tried[key]

    def best_structure(self) -> Trial:
        return climb(STRUCTURE, lambda structure: self.attempt(structure)["objective"], rounds=1)

    def mixing(self, own_scores: Sequence[np.ndarray], other: Model) -> Trial:
        """The best share of another model's score, mixed in."""
        other_scores = [filled(pair_scores(other, benchmark.pairs)) for benchmark in self.objective.benchmarks]
        outcomes = {}
        for share in SHARES:
            scores = [mixed(own, theirs, share) for own, theirs in zip(own_scores, other_scores, strict=True)]
            outcomes[share] = self.objective(scores)
        best = climb({"share": SHARES}, lambda trial: outcomes[trial["share"]].objective, rounds=1)
        return best | outcomes[best["share"]]._asdict()

    def ablation(self, structure: Trial, others: Iterator[tuple[str, Model]]) -> Iterator[tuple[str, Trial]]:
        """Each part taken out, with the other weights chosen again; then each of the other models mixed in."""
        best = self.attempt(structure)
        evidence = self.evidence(structure)
        yield "none", best
        for name, (plainest, *_) in STRUCTURE.items():
            if structure[name] != plainest:
                yield f"{name} = {plainest}", self.attempt(structure | {name: plainest})
        for name in WEIGHTS:
            if best[name]:
                yield f"{name} = 0", self.weigh(evidence, WEIGHTS | {name: [NO_WEIGHT]})
        weights = Weights(**{name: best[name] for name in WEIGHTS})
        own_scores = [each.score(weights) for each in evidence]
        for name, other in others:
            yield f"mix in {name}", self.mixing(own_scores, other)


def _overlay(trials: Mapping[str, Trial]) -> str:
    """The chosen settings, as a file to give to --configfile."""
    best = trials["none"]
    options = {name: best[name] for name in (*STRUCTURE, *WEIGHTS) if name != "vectors"}
    models = {DEFAULT_MODEL: {"vectors": [best["vectors"]], "options": options}}
    if with_encoder := trials.get(f"mix in {ENCODER}"):
        hybrid_options = options | {"share": with_encoder["share"]}
        models["verbspace-hybrid"] = {"vectors": [best["vectors"]], "options": hybrid_options}
    return yaml.safe_dump({"models": models}, sort_keys=False)


def tune_verbspace(
    config: Path,
    semcor: Path,
    relpron: Path,
    vectors: list[Path],
    counts: Path,
    tensor: Path,
    lexicon: Path,
    model_inputs: list[Path],
    search: Path,
    ablation: Path,
    chosen: Path,
) -> None:
    settings = RunRecord.read(config).settings
    pair_counts = VerbNounTables.read(counts)
    benchmarks = Benchmark.read(semcor), Benchmark.read(relpron), simlex_phrases(pair_counts)
    for benchmark in benchmarks:
        if not benchmark.pairs:
            raise InputError(f"Tuning needs {benchmark.name}, which is not available or has no items in this corpus")
    vector_files = {path.stem: path for path in vectors}

    def fitted_model(structure: Trial) -> Verbspace:
        options = settings.models[DEFAULT_MODEL].options | structure
        vector_file = vector_files[options.pop("vectors")]
        model = Verbspace(options, files={})
        model.vectors = WordVectors.read(vector_file)
        model.counts = pair_counts
        model.tensor = TrainedTensor.read(tensor)
        model.lexicon = Lexicon.read(lexicon)
        model.fitted = model.fit([])
        return model

    def other_models() -> Iterator[tuple[str, Model]]:
        """One at a time, to spare memory."""
        files = {str(path): path for path in model_inputs}
        for name in MODELS_TO_MIX_IN:
            if systems := [system for system in settings.systems if system.model == name]:
                yield name, open_system(settings, systems[0], files.__getitem__)

    searcher = Search(Objective(*benchmarks), fitted_model)
    trials = dict(searcher.ablation(searcher.best_structure(), other_models()))
    changes = [{"change": change} | trial for change, trial in trials.items()]
    write_text(search, tsv([*STRUCTURE, *WEIGHTS, *Outcome._fields], searcher.tried.values()))
    write_text(ablation, tsv(["change", *Outcome._fields, *WEIGHTS, "share"], changes))
    write_text(chosen, _overlay(trials))
