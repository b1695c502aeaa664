import sys
from pathlib import Path

# In a checkout the package needs no installing.
sys.path.insert(0, str(Path(workflow.basedir) / "workflow"))

from verbspace.locations import PROJECT
from verbspace.runtime.start import Project, refusing_plainly

with refusing_plainly():
    project = Project(config, workflow)
settings = project.settings


# Snakemake's records then lie in the output folder, and move and vanish with the results they describe.
workdir: project.workdir


include: str(PROJECT / "workflow/rules/common.smk")


TARGETS = [
    "results.tsv",
    "report.html",
    "counts/logical.npz",
    "counts/relations.npz",
    "index/clauses.npz",
    *each_system("composed/{vectors}/{model}.parquet"),
]
if settings.usage_vectors:
    TARGETS.append("index/senses.npz")
    if settings.explorer:
        TARGETS.append("explorer")
if settings.sweep_rows:
    TARGETS.append("sweeps.tsv")
if settings.papers:
    TARGETS.append("papers/papers.md")
if settings.tuning:
    TARGETS.append("tuning/chosen.yaml")
provenance = Provenance(wiring, TARGETS)


rule all:
    input:
        "manifest.json",
        TARGETS,


# One file for each stage, in the order in which data flows.
include: str(PROJECT / "workflow/rules/downloads.smk")
include: str(PROJECT / "workflow/rules/corpus.smk")
include: str(PROJECT / "workflow/rules/parse.smk")
include: str(PROJECT / "workflow/rules/triples.smk")
include: str(PROJECT / "workflow/rules/counts.smk")
include: str(PROJECT / "workflow/rules/vectors.smk")
include: str(PROJECT / "workflow/rules/usage.smk")
include: str(PROJECT / "workflow/rules/index.smk")
include: str(PROJECT / "workflow/rules/benchmarks.smk")
include: str(PROJECT / "workflow/rules/prototypes.smk")
include: str(PROJECT / "workflow/rules/models.smk")
include: str(PROJECT / "workflow/rules/scores.smk")
include: str(PROJECT / "workflow/rules/experiments.smk")
include: str(PROJECT / "workflow/rules/report.smk")
include: str(PROJECT / "workflow/rules/audit.smk")


with refusing_plainly():
    wiring.refuse_flat_sweeps("scores/{vectors}/{model}.parquet")
