rule verb_usage:
    """It reads the parses again, for the links between all words, which no other stage needs."""
    input:
        "corpus/shards.parquet",
        parses=each_shard(parse_of),
        vectors=artifact("vectors/{vectors}.npz"),
        word_counts=artifact("counts/words.parquet"),
        pair_counts=artifact("counts/logical.npz"),
        transitive=artifact("counts/transitive.npz"),
        adjuncts=artifact("counts/adjuncts.parquet"),
    output:
        out="{point}usage/{vectors}.npz",
    params:
        **call("verbspace.usage.step:write_usage", language=settings.language, words=setting("words")),
    log:
        "logs/verb_usage/{point}{vectors}.log",
    benchmark:
        "timings/verb_usage/{point}{vectors}.tsv"
    conda:
        CORE
    priority: 15
    resources:
        mem_mb=memory(2300, per_input_mb=0.2),
    shell:
        STEP


rule verb_relations:
    """If WordNet cannot be had it does without, and a later run tries again."""
    input:
        "corpus/shards.parquet",
        lemmas=each_shard("triples/{shard}.lemmas.parquet"),
        lexicon="counts/lexicon.npz",
    output:
        out="counts/relations.npz",
    params:
        **call(
            "verbspace.usage.relations:relate_verbs",
            with_wordnet=settings.wordnet,
            code=["envs/demo"],
            outdated_if=wordnet_is_back,
        ),
    log:
        "logs/verb_relations.log",
    benchmark:
        "timings/verb_relations.tsv"
    conda:
        CORE
    localrule: True
    resources:
        mem_mb=memory(1000),
    shell:
        STEP
