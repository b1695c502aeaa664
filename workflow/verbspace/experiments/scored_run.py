"""What a run has scored, from the files that a rule hands to a step."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from verbspace.models.base import Model
from verbspace.models.loading import open_system
from verbspace.scores.benchmark import read_available
from verbspace.scores.evaluate import pair_scores
from verbspace.scores.results import read_similarities
from verbspace.settings.root import MAIN_RUN, Settings, System


class ScoredRun:
    """`similarities` has a file for each of the settings' systems, and `sweep_similarities` for each sweep row."""

    def __init__(
        self,
        settings: Settings,
        benchmarks: Sequence[Path],
        model_inputs: Sequence[Path],
        similarities: Sequence[Path],
        sweep_similarities: Sequence[Path],
    ) -> None:
        self.settings = settings
        self.benchmarks = {benchmark.name: benchmark for benchmark in read_available(benchmarks)}
        self._model_inputs = {str(path): path for path in model_inputs}
        self._models: dict[System, Model] = {}
        scored = [(MAIN_RUN, system) for system in settings.systems]
        scored += [(row.point, row.system) for row in settings.sweep_rows]
        self._similarities = dict(zip(scored, [*similarities, *sweep_similarities], strict=True))

    def has(self, system: System, point: str = MAIN_RUN) -> bool:
        return (point, system) in self._similarities

    def similarities(self, system: System, benchmark: str, point: str = MAIN_RUN) -> np.ndarray:
        return read_similarities(self._similarities[point, system], benchmark)

    def varied_similarities(self, system: System, benchmark: str, **options: str) -> np.ndarray:
        """With some options changed, of a model that needs no fitting."""
        if system not in self._models:
            self._models[system] = open_system(self.settings, system, self._model_inputs.__getitem__)
        model = self._models[system]
        varied = type(model)(model.options.model_dump() | options, model.files, model.landmark)
        # The inputs are read once, but nothing that was worked out under other options carries over.
        for name in model.inputs().keys() - {"fitted"}:
            setattr(varied, name, getattr(model, name))
        return pair_scores(varied, self.benchmarks[benchmark])
