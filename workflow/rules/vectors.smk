rule train_vectors:
    """It goes first, so that other jobs run beside a skip-gram with one worker."""
    input:
        "corpus/shards.parquet",
        lemmas=each_shard("triples/{shard}.lemmas.parquet"),
        word_counts=artifact("counts/words.parquet"),
    output:
        out="{point}vectors/{vectors}.npz",
    wildcard_constraints:
        vectors=one_of(name for name, entry in settings.vectors.items() if entry.method != "load"),
    params:
        **call(
            "verbspace.vectors.train:train_vectors",
            vectors=vectors_entry,
            language=settings.language,
            code=lambda wildcards: [vectors_entry(wildcards).trainer],
        ),
    log:
        "logs/train_vectors/{point}{vectors}.log",
    benchmark:
        "timings/train_vectors/{point}{vectors}.tsv"
    conda:
        CORE
    threads: lambda wildcards: getattr(vectors_entry(wildcards), "workers", 1)
    priority: 30
    resources:
        mem_mb=3000,
    shell:
        STEP


rule load_vectors:
    input:
        word_counts=artifact("counts/words.parquet"),
    output:
        out="{point}vectors/{vectors}.npz",
    wildcard_constraints:
        vectors=one_of(name for name, entry in settings.vectors.items() if entry.method == "load"),
    params:
        **call(
            "verbspace.vectors.load:load_vectors",
            vectors=vectors_entry,
            words=setting("words"),
            user_files=lambda wildcards: [vectors_entry(wildcards).path],
        ),
    log:
        "logs/load_vectors/{point}{vectors}.log",
    benchmark:
        "timings/load_vectors/{point}{vectors}.tsv"
    conda:
        CORE
    resources:
        mem_mb=3000,
    shell:
        STEP
