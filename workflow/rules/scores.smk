rule benchmark_table:
    """A benchmark that cannot be had gives an empty table that says which file to supply."""
    output:
        "benchmarks/{name,(?!phrases\\.)[\\w-]+}.parquet",
    params:
        recipe=lambda wildcards: jobs.benchmark_recipe(wildcards.name),
    log:
        "logs/benchmark_table/{name}.log",
    benchmark:
        "timings/benchmark_table/{name}.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=1000,
    shell:
        "python3 -m verbspace.step scores.fetch --recipe {params.recipe:q} --out {output:q} > {log:q}"


rule phrase_list:
    """The phrases that spaces and composed vectors are stored for."""
    input:
        jobs.benchmark_tables(stored_only=True),
    output:
        "benchmarks/phrases.parquet",
    params:
        recipe=jobs.recipe("scores.phrase_list", listed=settings["phrases"]),
    log:
        "logs/phrase_list.log",
    benchmark:
        "timings/phrase_list.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=500,
    shell:
        "python3 -m verbspace.step scores.phrase_list --recipe {params.recipe:q} --benchmarks {input:q}"
        " --out {output:q} > {log:q}"


rule score_model:
    input:
        unpack(lambda wildcards: jobs.model_files(wildcards.variant, wildcards.vectors, wildcards.model)),
        benchmarks=lambda wildcards: jobs.benchmark_tables(wildcards.variant),
    output:
        similarities="{variant}similarities/{vectors}/{model}.parquet",
        scores="{variant}scores/{vectors}/{model}.parquet",
    params:
        recipe=lambda wildcards: jobs.model_recipe(
            "scores.evaluate", wildcards.variant, wildcards.vectors, wildcards.model, resamples=settings["resamples"]
        ),
    log:
        "logs/score_model/{variant}{vectors}/{model}.log",
    benchmark:
        "timings/score_model/{variant}{vectors}/{model}.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=2000,
    shell:
        "python3 -m verbspace.step scores.evaluate --recipe {params.recipe:q} --benchmarks {input.benchmarks:q}"
        " --similarities {output.similarities:q} --scores {output.scores:q} > {log:q}"


rule score_vectors:
    input:
        vectors="vectors/{vectors}.npz",
    output:
        "scores/{vectors}.parquet",
    params:
        recipe=jobs.recipe("scores.simlex", words=settings["words"], resamples=settings["resamples"]),
    log:
        "logs/score_vectors/{vectors}.log",
    benchmark:
        "timings/score_vectors/{vectors}.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=1000,
    shell:
        "python3 -m verbspace.step scores.simlex --recipe {params.recipe:q} --vectors {input.vectors:q}"
        " --out {output:q} > {log:q}"


rule tune_verbspace:
    input:
        config="config.json",
        vectors=expand("vectors/{name}.npz", name=["ppmi-svd", "skipgram"]),
        benchmarks=expand("benchmarks/{name}.parquet", name=["semcor-tuning", "relpron-dev"]),
        models=["counts/logical.npz", "fitted/none/implicit-tensor.npz", *jobs.score_files()],
    output:
        search="tuning/search.tsv",
        ablation="tuning/ablation.tsv",
        chosen="tuning/chosen.yaml",
    params:
        recipe=jobs.recipe("scores.tuning"),
    log:
        "logs/tune_verbspace.log",
    benchmark:
        "timings/tune_verbspace.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=3500,
    shell:
        "python3 -m verbspace.step scores.tuning --recipe {params.recipe:q} --config {input.config:q}"
        " --search {output.search:q} --ablation {output.ablation:q} --chosen {output.chosen:q} > {log:q}"
