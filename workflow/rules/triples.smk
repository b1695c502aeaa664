rule extract_triples:
    input:
        parses=ancient(lambda wildcards: parse_of(wildcards.shard)),
    output:
        clauses="{point}triples/{shard}.clauses.parquet",
        arguments="{point}triples/{shard}.arguments.parquet",
        lemmas="{point}triples/{shard}.lemmas.parquet",
        counts="{point}triples/{shard}.counts.parquet",
    params:
        **call("verbspace.triples.shard:extract_triples", language=settings.language, words=setting("words")),
    log:
        "logs/extract_triples/{point}{shard}.log",
    benchmark:
        "timings/extract_triples/{point}{shard}.tsv"
    conda:
        CORE
    priority: 10
    resources:
        mem_mb=memory(1000),
    shell:
        STEP
