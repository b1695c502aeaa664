"""Each claim of the two papers, tested by a paired bootstrap."""

from collections.abc import Iterator, Mapping
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import yaml

from verbspace.dag.sweeps import Variants
from verbspace.models.registry import build_model
from verbspace.queries.folder import RunFolder, System
from verbspace.report.results import Row
from verbspace.scores.benchmark import Benchmark
from verbspace.scores.evaluate import pair_scores
from verbspace.scores.significance import differences

CLAIMS = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text())
METRIC_OF_PAPER = {"tsubaki": "rho_individual", "edelstein": "rho_averaged"}


def varied_scores(run: RunFolder, system: System, benchmark: Benchmark, **options: str) -> np.ndarray:
    """A model of the run with some options changed."""
    entry = run.config["models"][system.model]
    entry = entry | {"options": entry.get("options", {}) | options}
    return pair_scores(build_model(entry, run.model(system).resources), entry, benchmark.pairs)


def _scores(run: RunFolder, variants: Variants, spec: str, benchmark: Benchmark) -> np.ndarray | None:
    name, *extras = spec.split()
    if (system := System(*name.split(":"))) not in run.systems:
        return None
    if extras and extras[0].startswith("sweeps/"):
        if (extras[0], *system) not in {point[3:] for point in variants.points}:
            return None
        return run.similarities(
            system, benchmark.name, variants.owner(extras[0], "scores", system.vectors, system.model)
        )
    options = dict(extra.split("=") for extra in extras)
    return varied_scores(run, system, benchmark, **options) if options else run.similarities(system, benchmark.name)


def verdict(low: float, high: float, alike: bool) -> str:
    margin = CLAIMS["margin"]
    holds, fails = (-margin < low and high < margin, low > margin or high < -margin) if alike else (low > 0, high < 0)
    return "reproduced" if holds else "not reproduced" if fails else "undecided"


def claim_rows(run: RunFolder, benchmarks: Mapping[str, Benchmark], nlm_simlex: float) -> Iterator[Row]:
    variants = Variants(run.config)
    for paper, metric in METRIC_OF_PAPER.items():
        readings: dict[str, Any] = CLAIMS["readings"] if paper == "tsubaki" else {"": {}}
        for claim in (each for each in CLAIMS[paper] if each.get("benchmark", "gs2011") in benchmarks):
            benchmark = benchmarks[claim.get("benchmark", "gs2011")]
            for v, (reading, names) in product(claim.get("v", [""]), readings.items()):
                specs = [claim[side].format(v=v, **names) for side in ("first", "second")]
                first, second = (_scores(run, variants, spec, benchmark) for spec in specs)
                if first is not None and second is not None:
                    row = next(
                        each
                        for each in differences(benchmark, first, second, run.config["resamples"])
                        if each["metric"] == metric
                    )
                    rests_on_weak_vectors = ":nlm" in " ".join(specs) and not nlm_simlex >= CLAIMS["least_simlex"]
                    found = (
                        "undecided"
                        if rests_on_weak_vectors
                        else verdict(row["low"], row["high"], claim.get("alike", False))
                    )
                    yield {
                        "paper": paper,
                        "claim": claim["claim"],
                        "case": v,
                        "reading": reading,
                        "verdict": found,
                        "systems": " minus ".join(specs),
                    } | row
