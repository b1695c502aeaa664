rule prototype_spaces:
    input:
        counts=artifact("counts/{settings.prototypes.view}.npz"),
        vectors=artifact("vectors/{vectors}.npz"),
        lexicon=artifact("counts/lexicon.npz"),
        phrases="benchmarks/phrases.parquet",
    output:
        out="{point}prototypes/{vectors}.npz",
    params:
        **call("verbspace.prototypes.store:store_spaces", prototypes=setting("prototypes")),
    log:
        "logs/prototype_spaces/{point}{vectors}.log",
    benchmark:
        "timings/prototype_spaces/{point}{vectors}.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(1000, per_input_mb=3),
    shell:
        STEP
