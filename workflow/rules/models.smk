rule phrase_contexts:
    input:
        "corpus/shards.parquet",
        arguments=each_shard("triples/{shard}.arguments.parquet"),
        lemmas=each_shard("triples/{shard}.lemmas.parquet"),
        transitive=artifact("counts/transitive.npz"),
        vectors=artifact("vectors/{vectors}.npz"),
    output:
        out="{point}contexts/{vectors}.npz",
    params:
        **call("verbspace.models.contexts:write_contexts", contexts=setting("contexts")),
    log:
        "logs/phrase_contexts/{point}{vectors}.log",
    benchmark:
        "timings/phrase_contexts/{point}{vectors}.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(3000, per_input_mb=0.5),
    shell:
        STEP


rule encode_sentences:
    input:
        ancient(environment_marker("encoder")),
        ancient(ENCODER_MARKER),
        benchmarks=expand("benchmarks/{name}.parquet", name=settings.benchmarks_in_use),
        phrases="benchmarks/phrases.parquet",
        lexicon=artifact("counts/lexicon.npz"),
        transitive=artifact("counts/transitive.npz"),
    output:
        out="{point}encoder/sentences.npz",
    params:
        **call(
            "verbspace.scores.sentences:encode_sentences",
            encoder=settings.encoder,
            code=["verbspace.models.baselines.sentences_worker", "envs/encoder"],
        ),
    log:
        "logs/encode_sentences/{point}sentences.log",
    benchmark:
        "timings/encode_sentences/{point}sentences.tsv"
    conda:
        CORE
    priority: 25
    resources:
        mem_mb=memory(3000),
    shell:
        STEP


rule fit_model:
    input:
        model_inputs=declared_inputs(fitting=True),
        phrases="benchmarks/phrases.parquet",
    output:
        out="{point}fitted/{vectors}/{model}.npz",
    params:
        **call("verbspace.models.steps:fit_model", **THE_MODEL),
    log:
        "logs/fit_model/{point}{vectors}/{model}.log",
    benchmark:
        "timings/fit_model/{point}{vectors}/{model}.tsv"
    conda:
        CORE
    priority: 5
    resources:
        mem_mb=memory(2500, per_input_mb=2),
    shell:
        STEP


rule compose:
    input:
        model_inputs=declared_inputs(),
        phrases="benchmarks/phrases.parquet",
    output:
        out="composed/{vectors}/{model}.parquet",
    params:
        **call("verbspace.models.steps:compose_phrases", **THE_MODEL),
    log:
        "logs/compose/{vectors}/{model}.log",
    benchmark:
        "timings/compose/{vectors}/{model}.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(1500, per_input_mb=1),
    shell:
        STEP
