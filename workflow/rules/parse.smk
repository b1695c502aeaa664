import json

STANZA = "stanza-gpu" if settings["parser"]["gpu"] else "stanza"
PARSER_ENVIRONMENT = STANZA if jobs.parser["backend"] == "stanza" else ""
STANZA_MODEL = Path(jobs.parser.get("folder", "stanza")) / "downloaded"
NEEDS_STANZA_MODEL = PARSER_ENVIRONMENT and not settings["parser"]["folder"]


rule parses:
    """A target, to stop once the corpus is parsed."""
    input:
        all_parses,


rule stanza_environment:
    """A target, to build Stanza's environment ahead of need."""
    input:
        environment_marker(STANZA),


rule stanza_model:
    input:
        ancient(jobs.environment_inputs(STANZA)),
    output:
        done=STANZA_MODEL,
    params:
        python=jobs.python(STANZA),
        language=settings["language"],
        model=settings["parser"]["model"],
    log:
        "logs/stanza_model.log",
    benchmark:
        "timings/stanza_model.tsv"
    conda:
        str(environment_file(STANZA))
    threads: 1
    resources:
        mem_mb=1500,
    shell:
        "{params.python:q} -m verbspace.step parse.stanza_backend --language {params.language:q}"
        " --model {params.model:q} --done {output.done:q} > {log:q}"


rule parse_shard:
    """The path holds all that a parse depends on, so runs can share a store."""
    input:
        text=ancient(str(jobs.store / "shards/{shard}.parquet")),
        setup=ancient(jobs.environment_inputs(PARSER_ENVIRONMENT) + [str(STANZA_MODEL)] * bool(NEEDS_STANZA_MODEL)),
    output:
        jobs.parse_file("{shard}"),
    params:
        python=jobs.python(PARSER_ENVIRONMENT),
        recipe=json.dumps({"settings": {"parser": jobs.parser}}, sort_keys=True),
    log:
        "logs/parse_shard/{shard}.log",
    benchmark:
        "timings/parse_shard/{shard}.tsv"
    conda:
        str(environment_file(PARSER_ENVIRONMENT or "environment"))
    threads: 1
    priority: 20
    resources:
        mem_mb=4000 if PARSER_ENVIRONMENT else 1200,
    shell:
        "{params.python:q} -m verbspace.step parse.shard --recipe {params.recipe:q} --text {input.text:q}"
        " --out {output:q} > {log:q}"
