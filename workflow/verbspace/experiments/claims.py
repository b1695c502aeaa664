"""Each claim of the two papers, tested by a paired bootstrap."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import yaml

from verbspace.experiments.scored_run import ScoredRun
from verbspace.scores.significance import differences
from verbspace.settings.root import MAIN_RUN, System

CLAIMS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text())
METRIC_OF_PAPER = {"tsubaki": "rho_individual", "edelstein": "rho_averaged"}


class Side(NamedTuple):
    """One side of a claim: a system, at a sweep point or with some options changed."""

    system: System
    point: str
    options: dict[str, str]

    @classmethod
    def parse(cls, text: str) -> Side:
        name, *extras = text.split()
        system = System.parse(name)
        if extras and extras[0].startswith("sweeps/"):
            return cls(system, extras[0], {})
        return cls(system, MAIN_RUN, dict(extra.split("=") for extra in extras))

    def similarities(self, run: ScoredRun, benchmark: str) -> np.ndarray:
        if self.options:
            return run.varied_similarities(self.system, benchmark, **self.options)
        return run.similarities(self.system, benchmark, self.point)


class Case(NamedTuple):
    """A claim with its blanks filled in."""

    paper: str
    claim: str
    case: str
    reading: str
    benchmark: str
    is_of_likeness: bool
    first: str
    second: str


def cases() -> Iterator[Case]:
    """Where two readings ask for the same systems, just the first."""
    seen = set()
    for case in _cases_of_every_reading():
        if case._replace(reading="") not in seen:
            seen.add(case._replace(reading=""))
            yield case


def _cases_of_every_reading() -> Iterator[Case]:
    for paper in METRIC_OF_PAPER:
        readings: Mapping[str, dict[str, str]] = CLAIMS["readings"] if paper == "tsubaki" else {"": {}}
        for claim in CLAIMS[paper]:
            for case in claim.get("v", [""]):
                for reading, models in readings.items():
                    yield Case(
                        paper=paper,
                        claim=claim["claim"],
                        case=case,
                        reading=reading,
                        benchmark=claim.get("benchmark", "gs2011"),
                        is_of_likeness=claim.get("alike", False),
                        first=claim["first"].format(v=case, **models),
                        second=claim["second"].format(v=case, **models),
                    )


def verdict(low: float, high: float, alike: bool) -> str:
    margin = CLAIMS["margin"]
    if alike:
        holds = -margin < low and high < margin
        fails = low > margin or high < -margin
    else:
        holds = low > 0
        fails = high < 0
    if holds:
        return "reproduced"
    return "not reproduced" if fails else "undecided"


def claim_rows(run: ScoredRun, nlm_simlex: float) -> Iterator[dict[str, Any]]:
    """Of the claims whose systems the run has. One that rests on weak NLM vectors stays undecided."""
    is_nlm_good_enough = nlm_simlex >= CLAIMS["least_simlex"]
    for case in cases():
        sides = Side.parse(case.first), Side.parse(case.second)
        if case.benchmark not in run.benchmarks or not all(run.has(side.system, side.point) for side in sides):
            continue
        first, second = (side.similarities(run, case.benchmark) for side in sides)
        by_metric = differences(run.benchmarks[case.benchmark], first, second, run.settings.resamples)
        (difference,) = (each for each in by_metric if each.metric == METRIC_OF_PAPER[case.paper])
        outcome = verdict(difference.low, difference.high, case.is_of_likeness)
        if not is_nlm_good_enough and any(side.system.vectors == "nlm" for side in sides):
            outcome = "undecided"
        yield {
            "paper": case.paper,
            "claim": case.claim,
            "case": case.case,
            "reading": case.reading,
            "verdict": outcome,
            "systems": f"{case.first} minus {case.second}",
            **difference._asdict(),
        }
