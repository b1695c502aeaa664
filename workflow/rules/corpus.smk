from verbspace.corpus.nltk_data import corpora_folder


rule demo_corpus:
    output:
        directory("corpus/demo"),
    params:
        recipe=jobs.recipe("corpus.demo", also=corpora_folder().name),
    log:
        "logs/demo_corpus.log",
    benchmark:
        "timings/demo_corpus.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=1500,
    shell:
        "python3 -m verbspace.step corpus.demo --recipe {params.recipe:q} --out {output:q} > {log:q}"


rule download_corpus:
    output:
        jobs.store / "downloads/{name}",
    params:
        url=lambda wildcards: jobs.downloads[wildcards.name][0],
    log:
        "logs/download_corpus/{name}.log",
    benchmark:
        "timings/download_corpus/{name}.tsv"
    conda:
        CORE
    threads: 1
    resources:
        mem_mb=300,
    shell:
        "python3 -m verbspace.step downloads --url {params.url:q} --out {output:q} > {log:q}"


checkpoint plan_shards:
    """Read each file once, and cut the corpus into shards in the store."""
    input:
        [source["path"] for source in jobs.fetched_sources],
    output:
        plan=PLAN,
        files=FILES,
    params:
        recipe=jobs.plan_recipe(),
        store=str(jobs.store),
        memo=str(FILE_MEMO),
    log:
        "logs/plan_shards.log",
    benchmark:
        "timings/plan_shards.tsv"
    conda:
        CORE
    threads: 8
    resources:
        mem_mb=lambda wildcards, threads: 600 * threads,
    shell:
        "python3 -m verbspace.step corpus.plan --recipe {params.recipe:q} --store {params.store:q}"
        " --memo {params.memo:q} --threads {threads} --plan {output.plan:q} --files {output.files:q} > {log:q}"
