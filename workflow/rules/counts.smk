rule merge_counts:
    input:
        plan=PLAN,
        shards=shard_outputs("counts"),
    output:
        "{variant}counts/{table,words|forms|pairs|triples|adjuncts}.parquet",
    params:
        recipe=lambda wildcards: jobs.recipe("counts.merge", corpus_fraction=config_of(wildcards)["corpus_fraction"]),
        folder=lambda wildcards: jobs.extraction_folder(wildcards.variant),
    log:
        "logs/merge_counts/{variant}{table}.log",
    benchmark:
        "timings/merge_counts/{variant}{table}.tsv"
    conda:
        CORE
    threads: 1
    priority: 5
    resources:
        mem_mb=2000,
    shell:
        "python3 -m verbspace.step counts.merge --recipe {params.recipe:q} --plan {input.plan:q}"
        " --folder {params.folder:q} --table {wildcards.table} --out {output:q} > {log:q}"


rule pair_matrices:
    input:
        "{variant}counts/pairs.parquet",
    output:
        "{variant}counts/{view,surface|direct|logical}.npz",
    params:
        recipe=jobs.recipe("counts.pairs"),
    log:
        "logs/pair_matrices/{variant}{view}.log",
    benchmark:
        "timings/pair_matrices/{variant}{view}.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=1500,
    shell:
        "python3 -m verbspace.step counts.pairs --recipe {params.recipe:q} --pairs {input:q}"
        " --view {wildcards.view} --out {output:q} > {log:q}"


rule ppmi:
    input:
        counts=artifact("ppmi_counts"),
        words=artifact("words"),
    output:
        "{variant}counts/ppmi.npz",
    params:
        recipe=lambda wildcards: jobs.recipe("counts.ppmi", ppmi=config_of(wildcards)["ppmi"]),
    log:
        "logs/ppmi/{variant}ppmi.log",
    benchmark:
        "timings/ppmi/{variant}ppmi.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=1500,
    shell:
        "python3 -m verbspace.step counts.ppmi --recipe {params.recipe:q} --counts {input.counts:q}"
        " --words {input.words:q} --out {output:q} > {log:q}"


rule lexicon:
    input:
        forms="{variant}counts/forms.parquet",
        words="{variant}counts/words.parquet",
    output:
        "{variant}counts/lexicon.npz",
    params:
        recipe=lambda wildcards: jobs.recipe(
            "counts.lexicon", language=settings["language"], words=config_of(wildcards)["words"]
        ),
    log:
        "logs/lexicon/{variant}lexicon.log",
    benchmark:
        "timings/lexicon/{variant}lexicon.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=1000,
    shell:
        "python3 -m verbspace.step counts.lexicon --recipe {params.recipe:q} --forms {input.forms:q}"
        " --word_counts {input.words:q} --out {output:q} > {log:q}"


rule transitive_triples:
    input:
        "{variant}counts/triples.parquet",
    output:
        "{variant}counts/transitive.npz",
    params:
        recipe=jobs.recipe("counts.transitive"),
    log:
        "logs/transitive_triples/{variant}transitive.log",
    benchmark:
        "timings/transitive_triples/{variant}transitive.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=1500,
    shell:
        "python3 -m verbspace.step counts.transitive --recipe {params.recipe:q} --triples {input:q}"
        " --out {output:q} > {log:q}"
