rule extract_triples:
    input:
        ancient(lambda wildcards: jobs.parse_file(wildcards.shard)),
    output:
        arguments="{variant}triples/{shard}.arguments.parquet",
        lemmas="{variant}triples/{shard}.lemmas.parquet",
        counts="{variant}triples/{shard}.counts.parquet",
    params:
        recipe=lambda wildcards: jobs.recipe(
            "triples.extract", language=settings["language"], words=config_of(wildcards)["words"]
        ),
    log:
        "logs/extract_triples/{variant}{shard}.log",
    benchmark:
        "timings/extract_triples/{variant}{shard}.tsv"
    conda:
        CORE
    threads: 1
    priority: 10
    resources:
        mem_mb=1000,
    shell:
        "python3 -m verbspace.step triples.extract --recipe {params.recipe:q} --parses {input:q}"
        " --arguments {output.arguments:q} --lemmas {output.lemmas:q} --counts {output.counts:q} > {log:q}"
