rule sweep_table:
    input:
        scores=each_sweep_row("scores/{vectors}/{model}.parquet"),
    output:
        out=report("sweeps.tsv", caption=caption("sweeps"), category="Results"),
    params:
        **call(
            "verbspace.experiments.sweeps:write_sweep_table",
            rows=settings.sweep_rows,
            benchmarks=settings.sweep_benchmarks,
        ),
    log:
        "logs/sweep_table.log",
    benchmark:
        "timings/sweep_table.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(500),
    shell:
        STEP


rule tune_verbspace:
    input:
        config="config.json",
        benchmarks=expand("benchmarks/{name}.parquet", name=TUNING_SETS),
        model_inputs=inputs_of_all_models,
    output:
        ablation="tuning/ablation.tsv",
        chosen="tuning/chosen.yaml",
    params:
        **call("verbspace.experiments.tuning:tune_verbspace", code=ALL_MODEL_CLASSES),
    log:
        "logs/tune_verbspace.log",
    benchmark:
        "timings/tune_verbspace.tsv"
    conda:
        CORE
    priority: 15
    resources:
        mem_mb=memory(2500, per_input_mb=1),
    shell:
        STEP
