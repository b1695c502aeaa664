rule resolved_config:
    output:
        "config.json",
    params:
        recipe=jobs.recipe("report.settings", config=settings, parser=jobs.parser_fingerprint),
    log:
        "logs/resolved_config.log",
    benchmark:
        "timings/resolved_config.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=300,
    shell:
        STEP + " report.settings --recipe {params.recipe:q} --out {output:q} > {log:q}"


rule results_table:
    input:
        scores=jobs.score_files(),
        benchmarks=jobs.benchmark_tables(),
        plan=PLAN,
        words="counts/words.parquet",
    output:
        tsv="results.tsv",
        markdown="results.md",
    params:
        recipe=jobs.recipe("report.table"),
    log:
        "logs/results_table.log",
    benchmark:
        "timings/results_table.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=500,
    shell:
        STEP + " report.table --recipe {params.recipe:q} --scores {input.scores:q} --benchmarks {input.benchmarks:q}"
        " --plan {input.plan:q} --words {input.words:q} --tsv {output.tsv:q} --markdown {output.markdown:q} >"
        " {log:q}"
