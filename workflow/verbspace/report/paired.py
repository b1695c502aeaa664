"""paired-tests.tsv, as the short table that results.md and the page show."""

import csv
from pathlib import Path

from verbspace.report.grid import short
from verbspace.scores.metrics import HEADLINE_METRICS

HEADER = ["model", "vectors", "against", "benchmark", "difference", "95% interval", "p", "p by verb"]


def paired_rows(paired_tests: Path) -> list[list[str]]:
    with paired_tests.open(encoding="utf-8") as file:
        tests = [test for test in csv.DictReader(file, delimiter="\t") if test["metric"] in HEADLINE_METRICS]
    rows = []
    for test in tests:
        difference, low, high, p, p_by_verb = (
            short(float(test[name] or "nan")) for name in ("difference", "low", "high", "p", "p_by_verb")
        )
        against = f"{test['against_model']} on {test['against_vectors']}"
        rows.append(
            [test["model"], test["vectors"], against, test["benchmark"], difference, f"{low} to {high}", p, p_by_verb]
        )
    return rows
