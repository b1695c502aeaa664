"""What the stages share. `{variant}` is a sweep point's folder, and empty for the main run."""

import snakemake.benchmark

from verbspace.artifacts import FILES, PAPER_FILES, PLAN
from verbspace.corpus.shards import planned_shards
from verbspace.dag.jobs import FILE_MEMO
from verbspace.dag.start import STARTED_IN
from verbspace.locations import cache_folder, environment_file, environment_marker

CORE = str(environment_file("environment"))
settings = jobs.config


# Reading a job's memory twice a second took a tenth of a long run's processor time.
snakemake.benchmark.BENCHMARK_INTERVAL_SHORT = 2


# Snakemake clears PYTHONPATH for a job in a conda environment.
if jobs.has_conda:
    shell.prefix('set -euo pipefail; export PYTHONPATH="$VERBSPACE_IMPORTS"; ')


envvars:
    STARTED_IN,


wildcard_constraints:
    variant="(sweeps/[^/]+/)?",
    shard="[a-z]+-[0-9a-f]+",
    vectors="[\\w-]+",
    model="[\\w-]+",
    name="[^/]+",


onstart:
    planned = {str(file) for job in workflow.dag.needrun_jobs() for file in job.output}
    jobs.session.start(planned, workflow.output_settings.verbose)


onsuccess:
    jobs.session.show_results()


onerror:
    jobs.session.show_causes()


def config_of(wildcards):
    return jobs.variants.configs[wildcards.variant]


def artifact(name):
    return lambda wildcards: jobs.variants.path(
        wildcards.variant, name, wildcards.get("vectors", ""), wildcards.get("model", "")
    )


def shard_outputs(kind):
    def files(wildcards):
        checkpoints.plan_shards.get()
        return jobs.shard_files(wildcards.get("variant", ""), kind)

    return files


def all_parses(wildcards):
    checkpoints.plan_shards.get()
    return [jobs.parse_file(shard) for shard in planned_shards(PLAN)]


def caption(name):
    return str(PROJECT / "workflow/captions" / f"{name}.rst")
