rule parses:
    """A target, to stop once the corpus is parsed."""
    input:
        lambda wildcards: [parse_of(shard) for shard in wiring.shards()],


rule parse_shard:
    """The path holds all that a parse depends on, so runs can share a store."""
    input:
        ancient("corpus/shards.parquet"),
        ancient(environment_inputs(parser.environment())),
        ancient(parser.download_marker() or []),
        text=ancient(STORE / "shards/{shard}.parquet"),
    output:
        out=STORE / "parses" / PARSER / "{shard}.parquet",
    params:
        **call(
            PARSE_STEP,
            parser=settings.parser,
            language=settings.language,
            code=[settings.parser.import_path],
            environment=parser.environment(),
            path_says_all=True,
        ),
    log:
        "logs/parse_shard/{shard}.log",
    benchmark:
        "timings/parse_shard/{shard}.tsv"
    conda:
        str(environment_file(parser.environment()))
    priority: 20
    resources:
        mem_mb=memory(1200 if parser.environment() == CORE_ENVIRONMENT else 4000),
        gpu=int(settings.parser.gpu),
    shell:
        STEP
