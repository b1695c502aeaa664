rule train_vectors:
    """It goes first, so that other jobs run beside a skip-gram with one worker."""
    input:
        plan=PLAN,
        shards=shard_outputs("lemmas"),
        words=artifact("words"),
    output:
        f"{{variant}}vectors/{{vectors,{jobs.vectors_named(loaded=False)}}}.npz",
    params:
        recipe=lambda wildcards: jobs.vectors_recipe(wildcards.variant, wildcards.vectors),
        folder=lambda wildcards: jobs.extraction_folder(wildcards.variant),
    log:
        "logs/train_vectors/{variant}{vectors}.log",
    benchmark:
        "timings/train_vectors/{variant}{vectors}.tsv"
    conda:
        CORE
    threads: lambda wildcards: config_of(wildcards)["vectors"][wildcards.vectors].get("workers", 1)
    priority: 30
    resources:
        mem_mb=3000,
    shell:
        "python3 -m verbspace.step vectors.train --recipe {params.recipe:q} --plan {input.plan:q}"
        " --folder {params.folder:q} --words {input.words:q} --out {output:q} > {log:q}"


rule load_vectors:
    input:
        words=artifact("words"),
    output:
        f"{{variant}}vectors/{{vectors,{jobs.vectors_named(loaded=True)}}}.npz",
    params:
        recipe=lambda wildcards: jobs.vectors_recipe(wildcards.variant, wildcards.vectors),
    log:
        "logs/load_vectors/{variant}{vectors}.log",
    benchmark:
        "timings/load_vectors/{variant}{vectors}.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=3000,
    shell:
        "python3 -m verbspace.step vectors.load --recipe {params.recipe:q} --word_counts {input.words:q}"
        " --out {output:q} > {log:q}"
