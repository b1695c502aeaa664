"""Score one model on benchmarks: the step, and the functions that the queries share with it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from verbspace.data.phrases import Phrase
from verbspace.data.similarity import as_ranks
from verbspace.models.base import Model
from verbspace.models.loading import build_model
from verbspace.scores.benchmark import Benchmark, Pair, read_available
from verbspace.scores.results import read_similarities, score_rows, write_scores, write_similarities
from verbspace.settings.entries import ModelSpec
from verbspace.settings.root import System


def compared_phrases(pairs: Sequence[Pair], in_word_space: bool) -> tuple[list[Phrase], list[Phrase]]:
    """A RELPRON term stands alone where the model allows it, and else takes the place of the head noun."""
    left = [pair.left for pair in pairs]
    right = [pair.right.alone(pair.term) if pair.term and in_word_space else pair.right for pair in pairs]
    return left, right


def can_score(model: Model, benchmark: Benchmark) -> bool:
    return model.gives("plausibility") or not benchmark.of_plausibility


def _similarities(model: Model, benchmark: Benchmark) -> np.ndarray:
    if not can_score(model, benchmark):
        return np.full(len(benchmark.pairs), np.nan)
    left, right = map(model.lemmatised, compared_phrases(benchmark.pairs, model.in_word_space))
    if benchmark.of_plausibility:
        return model.plausibilities(left)["plausibility"]
    return model.similarity(left, right, as_paraphrases=benchmark.task == "substitution")


def pair_scores(model: Model, benchmark: Benchmark) -> np.ndarray:
    """As the metrics take them."""
    similarities = _similarities(model, benchmark)
    return as_ranks(similarities) if model.has_exact_scores else similarities


def score_model(
    model_inputs: list[Path],
    benchmarks: list[Path],
    model: ModelSpec,
    system: System,
    resamples: int,
    similarities: Path,
    scores: Path,
) -> None:
    scorer = build_model(model, model_inputs)
    available = read_available(benchmarks)
    by_benchmark = {benchmark.name: _similarities(scorer, benchmark) for benchmark in available}
    write_similarities(similarities, by_benchmark, scorer.has_exact_scores)
    rows = []
    for benchmark in available:
        if can_score(scorer, benchmark):
            rows += score_rows(system, benchmark, read_similarities(similarities, benchmark.name), resamples)
    write_scores(scores, rows)
