rule fit_model:
    input:
        unpack(lambda wildcards: jobs.model_files(wildcards.variant, wildcards.vectors, wildcards.model, fitting=True)),
        phrases="benchmarks/phrases.parquet",
    output:
        "{variant}fitted/{vectors}/{model}.npz",
    params:
        recipe=lambda wildcards: jobs.model_recipe("models.fit", wildcards.variant, wildcards.vectors, wildcards.model),
    log:
        "logs/fit_model/{variant}{vectors}/{model}.log",
    benchmark:
        "timings/fit_model/{variant}{vectors}/{model}.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=3000,
    shell:
        "python3 -m verbspace.step models.fit --recipe {params.recipe:q} --phrases {input.phrases:q}"
        " --out {output:q} > {log:q}"


rule compose:
    input:
        unpack(lambda wildcards: jobs.model_files("", wildcards.vectors, wildcards.model)),
        phrases="benchmarks/phrases.parquet",
    output:
        "composed/{vectors}/{model}.parquet",
    params:
        recipe=lambda wildcards: jobs.model_recipe("models.compose", "", wildcards.vectors, wildcards.model),
    log:
        "logs/compose/{vectors}/{model}.log",
    benchmark:
        "timings/compose/{vectors}/{model}.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=2000,
    shell:
        "python3 -m verbspace.step models.compose --recipe {params.recipe:q} --phrases {input.phrases:q}"
        " --out {output:q} > {log:q}"


rule phrase_contexts:
    input:
        plan=PLAN,
        arguments=shard_outputs("arguments"),
        lemmas=shard_outputs("lemmas"),
        transitive=artifact("transitive"),
        vectors=artifact("vectors"),
    output:
        "{variant}contexts/{vectors}.npz",
    params:
        recipe=lambda wildcards: jobs.recipe(
            "models.contexts", **{key: config_of(wildcards)[key] for key in ("contexts", "corpus_fraction")}
        ),
        folder=lambda wildcards: jobs.extraction_folder(wildcards.variant),
    log:
        "logs/phrase_contexts/{variant}{vectors}.log",
    benchmark:
        "timings/phrase_contexts/{variant}{vectors}.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=3500,
    shell:
        "python3 -m verbspace.step models.contexts --recipe {params.recipe:q} --plan {input.plan:q}"
        " --folder {params.folder:q} --transitive {input.transitive:q} --vectors {input.vectors:q}"
        " --out {output:q} > {log:q}"


rule encode_sentences:
    input:
        environment=ancient(str(environment_marker("encoder"))),
        benchmarks=jobs.benchmark_tables(),
        phrases="benchmarks/phrases.parquet",
        lexicon="{variant}counts/lexicon.npz",
    output:
        "{variant}encoder/sentences.npz",
    params:
        recipe=jobs.recipe(
            "models.sentences", "models.sentences_worker", also=environment_marker("encoder").parent.name, encoder=settings["encoder"]
        ),
    log:
        "logs/encode_sentences/{variant}sentences.log",
    benchmark:
        "timings/encode_sentences/{variant}sentences.tsv"
    conda:
        CORE
    threads: 1
    priority: 25
    resources:
        mem_mb=3000,
    shell:
        "python3 -m verbspace.step models.sentences --recipe {params.recipe:q} --benchmarks {input.benchmarks:q}"
        " --phrases {input.phrases:q} --lexicon {input.lexicon:q} --out {output:q} > {log:q}"
