rule extra_environment:
    """Stanza and the sentence encoder bring torch, so each has an environment of its own."""
    output:
        done=cache_folder() / "envs" / "{name}-{digest,[0-9a-f]+}" / "built",
    params:
        file=lambda wildcards: str(environment_file(wildcards.name)),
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
        "python3 -m verbspace.step environments --file {params.file:q} --done {output.done:q} > {log:q}"
