rule clause_index:
    input:
        plan="corpus/shards.parquet",
        parses=each_shard(parse_of),
        clauses=each_shard("triples/{shard}.clauses.parquet"),
        word_counts="counts/words.parquet",
        documents="corpus/documents.parquet",
    output:
        out="index/clauses.npz",
    params:
        **call("verbspace.index.build:write_index"),
    log:
        "logs/clause_index.log",
    benchmark:
        "timings/clause_index.tsv"
    conda:
        CORE
    priority: 15
    resources:
        mem_mb=memory(1500, per_input_mb=0.1),
    shell:
        STEP


rule verb_senses:
    input:
        index_file="index/clauses.npz",
        usage=f"usage/{settings.usage_vectors}.npz",
        relations="counts/relations.npz",
    output:
        out="index/senses.npz",
    params:
        **call("verbspace.senses.step:write_senses", words=settings.words),
    log:
        "logs/verb_senses.log",
    benchmark:
        "timings/verb_senses.tsv"
    conda:
        CORE
    priority: 15
    resources:
        mem_mb=memory(1000, per_input_mb=0.25),
    shell:
        STEP
