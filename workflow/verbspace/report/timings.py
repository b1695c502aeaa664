"""How long each rule's jobs took, from Snakemake's benchmark files."""

import csv
from pathlib import Path
from typing import NamedTuple


class RuleTime(NamedTuple):
    rule: str
    jobs: int
    seconds: float
    peak_megabytes: float


def _megabytes(job: dict[str, str]) -> float:
    """A job that ended before it was sampled has no figure."""
    return float(job["max_rss"]) if job["max_rss"][:1].isdigit() else 0


def rule_times(timings: Path) -> list[RuleTime]:
    """The slowest first."""
    jobs_of_rule: dict[str, list[dict[str, str]]] = {}
    for path in sorted(timings.rglob("*.tsv")):
        rule = path.relative_to(timings).parts[0].removesuffix(".tsv")
        for job in csv.DictReader(path.read_text().splitlines(), delimiter="\t"):
            jobs_of_rule.setdefault(rule, []).append(job)
    times = [
        RuleTime(rule, len(jobs), sum(float(job["s"]) for job in jobs), max(map(_megabytes, jobs)))
        for rule, jobs in jobs_of_rule.items()
    ]
    return sorted(times, key=lambda time: -time.seconds)
