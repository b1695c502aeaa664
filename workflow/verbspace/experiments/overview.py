"""The measured scores that can be set against a published one."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import yaml

from verbspace.experiments.published import published
from verbspace.scores.results import Score
from verbspace.settings.root import System

PANELS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text())


class Comparison(NamedTuple):
    panel: str
    score: Score
    published: float

    @property
    def gap(self) -> float:
        """Negative where the measured score falls short."""
        return self.score.value - self.published


def comparisons(scores: Sequence[Score]) -> Iterator[Comparison]:
    """Of those that the run has, in the order of the file beside this one."""
    measured = {(score.system, score.benchmark, score.metric): score for score in scores}
    for panel in PANELS:
        for benchmark in panel["benchmarks"]:
            for name, stands_for in panel["systems"].items():
                score = measured.get((System.parse(name), benchmark, panel["metric"]))
                quoted = published(System.parse(stands_for or name), benchmark, panel["metric"])
                if score and quoted:
                    yield Comparison(panel["title"], score, float(quoted.value))
