"""The step that fits the weights of this project's models, and takes out each part in turn, on tuning data alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from verbspace.data.phrases import Phrase
from verbspace.data.record import RunRecord
from verbspace.experiments.derived_sets import composed_pairs, swapped_clauses, with_all_verbs, with_terms
from verbspace.experiments.pairwise import TuningSet, cross_validate, fit_weights
from verbspace.io.errors import InputError
from verbspace.io.files import write_text
from verbspace.io.tsv import tsv
from verbspace.models.loading import model_class, open_system
from verbspace.models.own.evidence import Evidence
from verbspace.models.own.flagship import ParaphraseWeights, PlausibilityWeights, Verbspace
from verbspace.models.own.hybrid import Hybrid
from verbspace.models.own.plausibility import plausibility_evidence
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.evaluate import compared_phrases
from verbspace.scores.splits import COMPOSED, DERIVED_SETS, OPEN_COINCO, SHARES, SWAPPED, TUNING_SETS

# No tuning set has enough of it.
UNTUNED = "negation"
# A similarity that is e times another has these log odds of being the better one. It spreads scores from 0 to 1.
LOG_ODDS = 4
DIGITS = 3


def _gathered(
    gather: Callable[[Sequence[Phrase], Sequence[Phrase]], Evidence], model: Verbspace, benchmark: Benchmark
) -> Evidence:
    left, right = map(model.lemmatised, compared_phrases(benchmark.pairs, model.in_word_space))
    runs = [slice(start, start + model.batch) for start in range(0, len(left), model.batch)]
    batches = [gather(left[run], right[run]) for run in runs]
    return {part: np.concatenate([batch[part] for batch in batches]) for part in batches[0]}


class Tuner:
    """It keeps a row of the ablation for each part that it has taken out."""

    def __init__(self, model: Verbspace, benchmarks: Mapping[str, Benchmark]) -> None:
        self.model = model
        self.benchmarks = benchmarks
        self.ablation: list[dict[str, Any]] = []

    def _sets(
        self, score: str, gather: Callable[..., Evidence], benchmarks: Mapping[str, Benchmark]
    ) -> list[TuningSet]:
        chosen = [(benchmarks[name], share) for name, share in SHARES[score].items()]
        return [TuningSet(each, _gathered(gather, self.model, each), share) for each, share in chosen if each.pairs]

    def _plausibility_sets(self) -> list[TuningSet]:
        with_clauses = (self.benchmarks[name] for name in ("semcor-tuning", "coinco-dev", "stsb-svo-tuning"))
        made = {
            SWAPPED: swapped_clauses(SWAPPED, with_clauses),
            "relpron-dev": with_terms(self.benchmarks["relpron-dev"]),
        }
        sets = self._sets("plausibility", self._summed_plausibility, {**self.benchmarks, **made})
        for each in sets:
            # Their foils are as frequent as their right answers by design, which is no evidence against frequency.
            if each.benchmark.name in made:
                each.evidence["frequency"] *= 0
        return sets

    def _fit(self, score: str, sets: Sequence[TuningSet], parts: Sequence[str]) -> dict[str, float]:
        weights = fit_weights(sets, parts).weights
        for left_out in ("", *parts):
            outcome = cross_validate(sets, [part for part in parts if part != left_out])
            self.ablation.append({"score": score, "without": left_out, **outcome})
        return weights

    def _summed_plausibility(self, phrases: Sequence[Phrase], _: Sequence[Phrase]) -> Evidence:
        summed: Evidence = {}
        for evidence in plausibility_evidence(self.model.usage, phrases).values():
            summed |= {name: summed.get(name, 0) + values for name, values in evidence.items()}
        return summed

    def options(self) -> dict[str, Any]:
        model = self.model
        composed = composed_pairs(COMPOSED, self.benchmarks["simverb"], model)
        sets = self._sets("similarity", model.evidence, {**self.benchmarks, COMPOSED: composed})
        similarity = self._fit("similarity", sets, [part for part in model.weights if part != UNTUNED])
        chosen: dict[str, Any] = _in_units(similarity, LOG_ODDS)
        # The hybrid takes the other two scores' weights from `verbspace`.
        if isinstance(model, Hybrid):
            return chosen
        model.options = model.options.model_copy(update=chosen)

        with_open = {**self.benchmarks, OPEN_COINCO: with_all_verbs(OPEN_COINCO, self.benchmarks["coinco-dev"], model)}
        sets = self._sets("paraphrase", model.paraphrase_evidence, with_open)
        paraphrase = self._fit("paraphrase", sets, ["similarity", *ParaphraseWeights.model_fields])
        unit = paraphrase.pop("similarity")
        chosen["paraphrase"] = _in_units(paraphrase, unit)

        plausibility = self._fit("plausibility", self._plausibility_sets(), list(PlausibilityWeights.model_fields))
        chosen["plausibility"] = _in_units(plausibility, plausibility["association"])
        return chosen


def _in_units(weights: Mapping[str, float], unit: float) -> dict[str, float]:
    if unit <= 0:
        raise InputError("The corpus is too small to tune on: a score's main part is no better than chance")
    return {part: round(weight / unit, DIGITS) for part, weight in weights.items()}


def _own_models(config: Path, model_inputs: Sequence[Path]) -> Iterator[tuple[str, Verbspace]]:
    """One at a time, to spare memory, and each on the first of its sets of vectors."""
    settings = RunRecord.read(config).settings
    files = {str(path): path for path in model_inputs}
    for system in {system.model: system for system in reversed(settings.systems)}.values():
        if issubclass(model_class(settings.models[system.model]), Verbspace):
            model = open_system(settings, system, files.__getitem__)
            assert isinstance(model, Verbspace)
            yield system.model, model


def tune_verbspace(
    config: Path, benchmarks: list[Path], model_inputs: list[Path], ablation: Path, chosen: Path
) -> None:
    by_name = {benchmark.name: benchmark for benchmark in map(Benchmark.read, benchmarks)}
    for name, benchmark in by_name.items():
        if not benchmark.pairs:
            raise InputError(f"Tuning needs {name}, which is not available")
    options = {}
    rows = []
    for name, model in _own_models(config, model_inputs):
        tuner = Tuner(model, by_name)
        options[name] = {"options": tuner.options()}
        rows += [{"model": name} | row for row in tuner.ablation]
    if not options:
        raise InputError("There is nothing to tune: enable `verbspace` or `verbspace-hybrid`")
    write_text(ablation, tsv(["model", "score", "without", "loss", *TUNING_SETS, *DERIVED_SETS], rows))
    write_text(chosen, yaml.safe_dump({"models": options}, sort_keys=False))
