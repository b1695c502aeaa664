"""What a run fetches before it starts: corpora, extra environments and pretrained models.

Each rule that may use the network is a local one, here and in other files: a cluster's nodes often have none.
"""


rule demo_corpus:
    output:
        out=directory("corpus/demo"),
    params:
        **call("verbspace.corpus.demo:write_demo_corpus", code=["envs/demo"]),
    log:
        "logs/demo_corpus.log",
    benchmark:
        "timings/demo_corpus.tsv"
    conda:
        CORE
    localrule: True
    resources:
        mem_mb=memory(1500),
    shell:
        STEP


rule download_corpus:
    output:
        out=STORE / "downloads/{name}",
    params:
        **call("verbspace.io.downloads:download", url=lambda wildcards: URLS[wildcards.name], path_says_all=True),
    log:
        "logs/download_corpus/{name}.log",
    benchmark:
        "timings/download_corpus/{name}.tsv"
    conda:
        CORE
    localrule: True
    resources:
        mem_mb=memory(300),
    shell:
        STEP


rule extra_environment:
    """Stanza and the sentence encoder bring torch, so each has an environment of its own."""
    output:
        done=cache_folder() / "envs/{name}-{digest,[0-9a-f]+}/built",
    params:
        **call(
            "verbspace.runtime.environments:build_environment",
            name=lambda wildcards: wildcards.name,
            path_says_all=True,
        ),
    log:
        "logs/extra_environment/{name}-{digest}.log",
    benchmark:
        "timings/extra_environment/{name}-{digest}.tsv"
    conda:
        CORE
    localrule: True
    resources:
        mem_mb=memory(2000),
    shell:
        STEP


rule encoder_model:
    input:
        ancient(environment_marker("encoder")),
    output:
        done=ENCODER_MARKER,
    params:
        **call("verbspace.models.baselines.encoder_process:download_encoder", encoder=settings.encoder, path_says_all=True),
    log:
        "logs/encoder_model.log",
    benchmark:
        "timings/encoder_model.tsv"
    conda:
        CORE
    localrule: True
    resources:
        mem_mb=memory(2000),
    shell:
        STEP


rule stanza_environment:
    """A target, to build Stanza's environment ahead of need."""
    input:
        environment_marker(StanzaParser(settings.parser, settings.language).environment()),


if parser.download_marker():

    rule parser_model:
        input:
            ancient(environment_inputs(parser.environment())),
        output:
            done=parser.download_marker(),
        params:
            **call(
                "verbspace.parse.shard:download_model",
                parser=settings.parser,
                language=settings.language,
                environment=parser.environment(),
                path_says_all=True,
            ),
        log:
            "logs/parser_model.log",
        benchmark:
            "timings/parser_model.tsv"
        conda:
            str(environment_file(parser.environment()))
        localrule: True
        resources:
            mem_mb=memory(1500),
        shell:
            STEP
