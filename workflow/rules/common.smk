"""What the stages share. `{variant}` is a sweep point's folder, and empty for the main run."""

from verbspace.artifacts import FILES, PAPER_FILES, PLAN
from verbspace.corpus.shards import planned_shards
from verbspace.dag.jobs import FILE_MEMO
from verbspace.locations import cache_folder, environment_marker

STEP = jobs.step()
CORE = str(PROJECT / "envs/environment.yaml")
settings = jobs.config


wildcard_constraints:
    variant="(sweeps/[^/]+/)?",
    shard="[a-z]+-[0-9a-f]+",
    vectors="[\\w-]+",
    model="[\\w-]+",
    name="[^/]+",


onstart:
    jobs.session.start(workflow.output_settings.verbose)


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


rule extra_environment:
    """Stanza and the sentence encoder bring torch, so each has an environment of its own."""
    output:
        done=cache_folder() / "envs" / "{name}-{digest,[0-9a-f]+}" / "built",
    params:
        file=lambda wildcards: str(PROJECT / "envs" / f"{wildcards.name}.yaml"),
    log:
        "logs/environments/{name}-{digest}.log",
    benchmark:
        "timings/extra_environment/{name}-{digest}.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=2000,
    shell:
        STEP + " environments --file {params.file:q} --done {output.done:q} > {log:q}"
