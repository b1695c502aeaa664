rule benchmark_table:
    """A benchmark that cannot be had gives an empty table, which a later run tries again."""
    input:
        word_use=lambda wildcards: ["counts/lexicon.npz", "counts/logical.npz"] if needs_phrase_reader(wildcards) else [],
    output:
        out="benchmarks/{name}.parquet",
    wildcard_constraints:
        name=one_of(settings.benchmarks),
    params:
        **call(
            "verbspace.scores.fetch:fetch_benchmark",
            entry=benchmark_entry,
            local_copies=lambda wildcards: benchmark_files(settings, wildcards.name),
            parser=lambda wildcards: settings.parser if needs_phrase_reader(wildcards) else None,
            code=lambda wildcards: [settings.parser.import_path] if needs_phrase_reader(wildcards) else [],
            outdated_if=benchmark_is_back,
            user_files=lambda wildcards: benchmark_files(settings, wildcards.name),
        ),
    log:
        "logs/benchmark_table/{name}.log",
    benchmark:
        "timings/benchmark_table/{name}.tsv"
    conda:
        CORE
    localrule: True
    resources:
        mem_mb=memory(1000),
    shell:
        STEP


rule phrase_list:
    """The phrases that spaces and composed vectors are stored for."""
    input:
        benchmarks=expand("benchmarks/{name}.parquet", name=BENCHMARKS_WITH_VECTORS),
        word_use=["counts/lexicon.npz", "counts/logical.npz"] if settings.phrases else [],
    output:
        out="benchmarks/phrases.parquet",
    params:
        **call(
            "verbspace.scores.phrase_list:list_phrases",
            configured=settings.phrases,
            parser=settings.parser if settings.phrases else None,
            code=[settings.parser.import_path] if settings.phrases else [],
        ),
    log:
        "logs/phrase_list.log",
    benchmark:
        "timings/phrase_list.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(500),
    shell:
        STEP
