import sys
from pathlib import Path

# In a checkout the package needs no installing.
sys.path.insert(0, str(Path(workflow.basedir) / "workflow"))

from verbspace.dag.start import plan_jobs
from verbspace.locations import PROJECT

jobs = plan_jobs(config, workflow)


# Snakemake's records then lie in the output folder, and move and vanish with the results they describe.
workdir: jobs.folder


rule all:
    input:
        "manifest.json",
        jobs.before_manifest(),


include: str(PROJECT / "workflow/rules/common.smk")
include: str(PROJECT / "workflow/rules/environments.smk")
include: str(PROJECT / "workflow/rules/corpus.smk")
include: str(PROJECT / "workflow/rules/parse.smk")
include: str(PROJECT / "workflow/rules/triples.smk")
include: str(PROJECT / "workflow/rules/counts.smk")
include: str(PROJECT / "workflow/rules/vectors.smk")
include: str(PROJECT / "workflow/rules/prototypes.smk")
include: str(PROJECT / "workflow/rules/models.smk")
include: str(PROJECT / "workflow/rules/scores.smk")
include: str(PROJECT / "workflow/rules/report.smk")
