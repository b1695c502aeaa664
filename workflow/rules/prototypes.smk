rule prototype_spaces:
    input:
        counts=artifact("prototype_counts"),
        vectors=artifact("vectors"),
        lexicon=artifact("lexicon"),
        phrases="benchmarks/phrases.parquet",
    output:
        "{variant}prototypes/{vectors}.npz",
    params:
        recipe=lambda wildcards: jobs.recipe("prototypes.store", prototypes=config_of(wildcards)["prototypes"]),
    log:
        "logs/prototype_spaces/{variant}{vectors}.log",
    benchmark:
        "timings/prototype_spaces/{variant}{vectors}.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=1500,
    shell:
        "python3 -m verbspace.step prototypes.store --recipe {params.recipe:q} --counts {input.counts:q}"
        " --vectors {input.vectors:q} --lexicon {input.lexicon:q} --phrases {input.phrases:q} --out {output:q}"
        " > {log:q}"
