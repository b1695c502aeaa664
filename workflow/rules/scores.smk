rule score_model:
    input:
        model_inputs=declared_inputs(),
        benchmarks=lambda wildcards: expand("benchmarks/{name}.parquet", name=benchmarks_at(wildcards.point)),
    output:
        similarities="{point}similarities/{vectors}/{model}.parquet",
        scores="{point}scores/{vectors}/{model}.parquet",
    params:
        **call("verbspace.scores.evaluate:score_model", system=system_of, resamples=settings.resamples, **THE_MODEL),
    log:
        "logs/score_model/{point}{vectors}/{model}.log",
    benchmark:
        "timings/score_model/{point}{vectors}/{model}.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(1500, per_input_mb=1),
    shell:
        STEP


rule score_vectors:
    input:
        vectors="vectors/{vectors}.npz",
    output:
        out="scores/{vectors}.parquet",
    params:
        **call("verbspace.scores.word_similarity:score_vectors", words=settings.words, resamples=settings.resamples),
    log:
        "logs/score_vectors/{vectors}.log",
    benchmark:
        "timings/score_vectors/{vectors}.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(1000),
    shell:
        STEP


rule paired_tests:
    """Users' own models and outside scores, each against the default model."""
    input:
        challengers=each_system("similarities/{vectors}/{model}.parquet", settings.guest_systems),
        reference=each_system("similarities/{vectors}/{model}.parquet", if_any(settings.reference_system)),
        benchmarks=expand("benchmarks/{name}.parquet", name=settings.benchmarks_in_use),
    output:
        out=report("paired-tests.tsv", caption=caption("paired"), category="Results"),
    params:
        **call("verbspace.scores.paired:write_paired_tests", resamples=settings.resamples),
    log:
        "logs/paired_tests.log",
    benchmark:
        "timings/paired_tests.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(1000),
    shell:
        STEP
