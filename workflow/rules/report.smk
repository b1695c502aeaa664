import json


report: caption("workflow")


rule resolved_config:
    output:
        "config.json",
    params:
        # As text, since a recipe sorts its keys and the order of models and benchmarks is that of the table.
        recipe=jobs.recipe("report.settings", config=json.dumps(settings), parser=jobs.parser_fingerprint),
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
        "python3 -m verbspace.step report.settings --recipe {params.recipe:q} --out {output:q} > {log:q}"


rule results_table:
    input:
        scores=jobs.score_files(),
        benchmarks=jobs.benchmark_tables(),
        plan=PLAN,
        words="counts/words.parquet",
    output:
        tsv=report("results.tsv", caption=caption("table"), category="Results"),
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
        "python3 -m verbspace.step report.table --recipe {params.recipe:q} --scores {input.scores:q}"
        " --benchmarks {input.benchmarks:q} --plan {input.plan:q} --words {input.words:q} --tsv {output.tsv:q}"
        " --markdown {output.markdown:q} > {log:q}"


rule report_page:
    input:
        scores=jobs.score_files(),
        similarities=jobs.score_files("similarities"),
        benchmarks=jobs.benchmark_tables(),
        others=["config.json", PLAN, "counts/words.parquet", "counts/triples.parquet"],
    output:
        html=report("report.html", caption=caption("page"), category="Results"),
        plot=report("results.svg", caption=caption("plot"), category="Results"),
        latex="results.tex",
    params:
        recipe=jobs.recipe("report.page"),
    log:
        "logs/report_page.log",
    benchmark:
        "timings/report_page.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=1000,
    shell:
        "python3 -m verbspace.step report.page --recipe {params.recipe:q} --scores {input.scores:q}"
        " --benchmarks {input.benchmarks:q} --html {output.html:q} --plot {output.plot:q} --latex {output.latex:q}"
        " > {log:q}"


rule sweep_table:
    input:
        scores=jobs.sweep_files(),
        config="config.json",
    output:
        report("sweeps.tsv", caption=caption("sweeps"), category="Results"),
    params:
        recipe=jobs.recipe("report.sweeps", also=jobs.variants.points),
    log:
        "logs/sweep_table.log",
    benchmark:
        "timings/sweep_table.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=500,
    shell:
        "python3 -m verbspace.step report.sweeps --recipe {params.recipe:q} --config {input.config:q}"
        " --out {output:q} > {log:q}"


rule paper_tables:
    input:
        config="config.json",
        scores=jobs.score_files() + jobs.sweep_files(),
        benchmarks=jobs.benchmark_tables(),
    output:
        [report(f"papers/{name}", caption=caption("papers"), category="The papers") for name in PAPER_FILES],
    params:
        recipe=jobs.recipe("report.papers"),
    log:
        "logs/paper_tables.log",
    benchmark:
        "timings/paper_tables.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=3000,
    shell:
        "python3 -m verbspace.step report.papers --recipe {params.recipe:q} --config {input.config:q} > {log:q}"


rule manifest:
    input:
        jobs.before_manifest(),
    output:
        "manifest.json",
    params:
        recipe=jobs.recipe("audit.manifest", own_files=jobs.own_files),
    log:
        "logs/manifest.log",
    benchmark:
        "timings/manifest.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=500,
    shell:
        "python3 -m verbspace.step audit.manifest --recipe {params.recipe:q} --out {output:q} > {log:q}"
