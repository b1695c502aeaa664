rule train_vectors:
    """It goes first, so that other jobs run beside a skip-gram with one worker."""
    input:
        "corpus/shards.parquet",
        lemmas=each_shard("triples/{shard}.lemmas.parquet"),
        word_counts=artifact("counts/words.parquet"),
    output:
        out="{point}vectors/{vectors}.npz",
    wildcard_constraints:
        vectors=vectors_of_kind(Trained),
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
        mem_mb=memory(3000),
    shell:
        STEP


rule load_vectors:
    input:
        word_counts=artifact("counts/words.parquet"),
    output:
        out="{point}vectors/{vectors}.npz",
    wildcard_constraints:
        vectors=vectors_of_kind(Loaded),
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
        mem_mb=memory(3000),
    shell:
        STEP


rule googlenews_vectors:
    input:
        word_counts=artifact("counts/words.parquet"),
    output:
        out="{point}vectors/{vectors}.npz",
    wildcard_constraints:
        vectors=vectors_of_kind(GoogleNews),
    params:
        **call(
            "verbspace.vectors.googlenews:load_googlenews",
            vectors=vectors_entry,
            words=setting("words"),
            code=["envs/demo"],
        ),
    log:
        "logs/googlenews_vectors/{point}{vectors}.log",
    benchmark:
        "timings/googlenews_vectors/{point}{vectors}.tsv"
    conda:
        CORE
    localrule: True
    resources:
        mem_mb=memory(1500),
    shell:
        STEP


rule centre_vectors:
    input:
        source=artifact(lambda wildcards: f"vectors/{vectors_entry(wildcards).of}.npz"),
    output:
        out="{point}vectors/{vectors}.npz",
    wildcard_constraints:
        vectors=vectors_of_kind(Centred),
    params:
        **call("verbspace.vectors.centre:centre_vectors"),
    log:
        "logs/centre_vectors/{point}{vectors}.log",
    benchmark:
        "timings/centre_vectors/{point}{vectors}.tsv"
    conda:
        CORE
    resources:
        mem_mb=memory(1500),
    shell:
        STEP
