checkpoint plan_shards:
    """Read each file once, and cut the corpus into shards in the store. Their names are not known before."""
    input:
        [STORE / "downloads" / name for name in URLS],
        ["corpus/demo"] if any(entry.builtin for entry in settings.corpus) else [],
    output:
        plan="corpus/shards.parquet",
        files="corpus/files.parquet",
        documents="corpus/documents.parquet",
    params:
        **call(
            "verbspace.corpus.plan:plan_shards",
            corpus=local_corpus(settings, downloads=STORE / "downloads", demo="corpus/demo"),
            language=settings.language,
            shard_words=settings.shard_words,
            reader_code=project.fingerprint(["verbspace.corpus.plan"]),
            store=STORE,
            digest_memo=DIGEST_MEMO,
            user_files=project.corpus_files,
            outdated_if=lambda plan: lacks_shards(plan, STORE),
            takes_threads=True,
        ),
    log:
        "logs/plan_shards.log",
    benchmark:
        "timings/plan_shards.tsv"
    conda:
        CORE
    threads: 8
    resources:
        mem_mb=lambda wildcards, threads, attempt: memory(500 * threads)(wildcards, None, attempt),
    shell:
        STEP
