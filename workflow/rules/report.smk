report: caption("workflow")


rule resolved_config:
    output:
        out="config.json",
    params:
        **call("verbspace.data.record:write_config", settings=settings, parser=PARSER, model_code=outside_model_code),
    log:
        "logs/resolved_config.log",
    benchmark:
        "timings/resolved_config.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(300),
    shell:
        STEP


rule results_table:
    input:
        scores=each_system("scores/{vectors}/{model}.parquet"),
        word_scores=expand("scores/{vectors}.parquet", vectors=SIMLEX_VECTORS),
        benchmarks=expand("benchmarks/{name}.parquet", name=settings.benchmarks_in_use),
        paired_tests="paired-tests.tsv",
        plan="corpus/shards.parquet",
        word_counts="counts/words.parquet",
    output:
        table=report("results.tsv", caption=caption("table"), category="Results"),
        markdown="results.md",
    params:
        **call("verbspace.report.table:write_results"),
    log:
        "logs/results_table.log",
    benchmark:
        "timings/results_table.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(500),
    shell:
        STEP


rule report_page:
    input:
        config="config.json",
        scores=each_system("scores/{vectors}/{model}.parquet"),
        word_scores=expand("scores/{vectors}.parquet", vectors=SIMLEX_VECTORS),
        default_similarities=each_system("similarities/{vectors}/{model}.parquet", if_any(settings.default_system)),
        benchmarks=expand("benchmarks/{name}.parquet", name=settings.benchmarks_in_use),
        paired_tests="paired-tests.tsv",
        prototypes=inputs_of_first_prototypes,
        lexicon="counts/lexicon.npz",
        plan="corpus/shards.parquet",
        corpus_files="corpus/files.parquet",
        word_counts="counts/words.parquet",
        triples="counts/triples.parquet",
    output:
        html=report("report.html", caption=caption("page"), category="Results"),
        plot=report("results.svg", caption=caption("plot"), category="Results"),
        latex="results.tex",
    params:
        **call("verbspace.report.page:write_page", timings="timings"),
    log:
        "logs/report_page.log",
    benchmark:
        "timings/report_page.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(600, per_input_mb=2),
    shell:
        STEP


rule paper_tables:
    input:
        config="config.json",
        plan="corpus/shards.parquet",
        benchmarks=expand("benchmarks/{name}.parquet", name=settings.benchmarks_in_use),
        scores=each_system("scores/{vectors}/{model}.parquet"),
        word_scores=expand("scores/{vectors}.parquet", vectors=SIMLEX_VECTORS),
        similarities=each_system("similarities/{vectors}/{model}.parquet"),
        sweep_scores=each_sweep_row("scores/{vectors}/{model}.parquet"),
        sweep_similarities=each_sweep_row("similarities/{vectors}/{model}.parquet"),
        model_inputs=inputs_of_all_models,
    output:
        tables=[
            report(f"papers/{name}.tsv", caption=caption("papers"), category="The papers")
            for name in (
                "claims", "edelstein-table1", "tsubaki-table1", "tsubaki-table3", "tsubaki-table4", "tsubaki-table5",
                "other-systems", "per-verb", "seeds", "ceilings", "overview", "learning-curve", "w2v-all",
            )
        ],
        overview=report("papers/overview.png", caption=caption("papers"), category="The papers"),
        figure_5=report("papers/tsubaki-figure5.png", caption=caption("papers"), category="The papers"),
        learning_curve=report("papers/learning-curve.png", caption=caption("papers"), category="The papers"),
        page=report("papers/papers.md", caption=caption("papers"), category="The papers"),
    params:
        **call("verbspace.report.papers:write_papers", code=ALL_MODEL_CLASSES),
    log:
        "logs/paper_tables.log",
    benchmark:
        "timings/paper_tables.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(4000, per_input_mb=0.5),
    shell:
        STEP


rule explorer:
    input:
        index_file="index/clauses.npz",
        senses="index/senses.npz",
        usage=f"usage/{settings.usage_vectors}.npz",
        corpus_files="corpus/files.parquet",
        documents="corpus/documents.parquet",
        scores=each_system("scores/{vectors}/{model}.parquet"),
    output:
        out=directory("explorer"),
    params:
        **call("verbspace.explorer.site:write_explorer", words=settings.words, modules=settings.modules),
    log:
        "logs/explorer.log",
    benchmark:
        "timings/explorer.tsv"
    conda:
        CORE
    priority: 15
    resources:
        mem_mb=memory(1000, per_input_mb=0.5),
    shell:
        STEP
