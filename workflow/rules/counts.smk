rule merge_counts:
    input:
        shards=each_shard("triples/{shard}.counts.parquet"),
    output:
        out="{point}counts/{table}.parquet",
    params:
        **call("verbspace.counts.merge:merge_counts", table=lambda wildcards: wildcards.table),
    log:
        "logs/merge_counts/{point}{table}.log",
    benchmark:
        "timings/merge_counts/{point}{table}.tsv"
    conda:
        CORE
    priority: 5
    resources:
        mem_mb=memory(600, per_input_mb=3, at_most=2600),
    shell:
        STEP


rule pair_matrices:
    input:
        pairs=artifact("counts/pairs.parquet"),
    output:
        out="{point}counts/{view}.npz",
    params:
        **call("verbspace.counts.pairs:write_pair_tables", view=lambda wildcards: wildcards.view),
    log:
        "logs/pair_matrices/{point}{view}.log",
    benchmark:
        "timings/pair_matrices/{point}{view}.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(400, per_input_mb=5),
    shell:
        STEP


rule ppmi:
    input:
        counts=artifact("counts/{settings.ppmi.view}.npz"),
        word_counts=artifact("counts/words.parquet"),
    output:
        out="{point}counts/ppmi.npz",
    params:
        **call("verbspace.counts.ppmi:write_ppmi", ppmi=setting("ppmi")),
    log:
        "logs/ppmi/{point}ppmi.log",
    benchmark:
        "timings/ppmi/{point}ppmi.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(400, per_input_mb=3.5),
    shell:
        STEP


rule lexicon:
    input:
        forms=artifact("counts/forms.parquet"),
        adjuncts=artifact("counts/adjuncts.parquet"),
        word_counts=artifact("counts/words.parquet"),
    output:
        out="{point}counts/lexicon.npz",
    params:
        **call("verbspace.counts.lexicon:build_lexicon", language=settings.language, words=setting("words")),
    log:
        "logs/lexicon/{point}lexicon.log",
    benchmark:
        "timings/lexicon/{point}lexicon.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(400, per_input_mb=9),
    shell:
        STEP


rule transitive_triples:
    input:
        triples=artifact("counts/triples.parquet"),
    output:
        out="{point}counts/transitive.npz",
    params:
        **call("verbspace.counts.transitive:write_transitive"),
    log:
        "logs/transitive_triples/{point}transitive.log",
    benchmark:
        "timings/transitive_triples/{point}transitive.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(300, per_input_mb=6),
    shell:
        STEP
