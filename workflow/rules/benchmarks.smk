rule benchmark_table:
    """A benchmark that cannot be had gives an empty table, which a later run tries again."""
    input:
        remade_if(benchmark_is_back, "benchmarks/{name}.parquet"),
    output:
        out="benchmarks/{name}.parquet",
    wildcard_constraints:
        name=one_of(settings.benchmarks),
    params:
        **call(
            "verbspace.scores.fetch:fetch_benchmark",
            entry=benchmark_entry,
            local_copy=lambda wildcards: benchmark_file(settings, wildcards.name),
            user_files=lambda wildcards: if_any(benchmark_file(settings, wildcards.name)),
        ),
    log:
        "logs/benchmark_table/{name}.log",
    benchmark:
        "timings/benchmark_table/{name}.tsv"
    conda:
        CORE
    resources:
        mem_mb=1000,
    shell:
        STEP


rule phrase_list:
    """The phrases that spaces and composed vectors are stored for."""
    input:
        benchmarks=expand("benchmarks/{name}.parquet", name=BENCHMARKS_WITH_VECTORS),
    output:
        out="benchmarks/phrases.parquet",
    params:
        **call("verbspace.scores.phrase_list:list_phrases", configured=settings.phrases),
    log:
        "logs/phrase_list.log",
    benchmark:
        "timings/phrase_list.tsv"
    conda:
        CORE
    resources:
        mem_mb=500,
    shell:
        STEP
