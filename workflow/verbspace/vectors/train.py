"""The stage that trains one set of word vectors, by the module that its `method` names."""

import shutil
from importlib import import_module
from pathlib import Path
from typing import Any

from verbspace.corpus.shards import shard_files
from verbspace.counts.vocabulary import scaled_threshold, token_count
from verbspace.vectors.stream import Stream


def run(
    plan: Path, folder: Path, words: Path, out: Path, corpus_fraction: float, language: str, vectors: dict[str, Any]
) -> None:
    options = dict(vectors)
    method = import_module(f"verbspace.vectors.{options.pop('method').replace('-', '_')}")
    min_count = options.pop("min_count")
    stream = Stream(
        shard_files(plan, folder, "lemmas", corpus_fraction),
        words,
        language,
        options.pop("stream"),
        min(5, scaled_threshold(min_count, token_count(words))) if min_count == "auto" else min_count,
        options.pop("max_words"),
    )
    # A fixed name, so that the next run clears what a killed one left.
    scratch = out.with_name(f".{out.name}.scratch")
    scratch.mkdir(parents=True, exist_ok=True)
    try:
        trained, notes = method.train(stream, scratch, **options)
    finally:
        shutil.rmtree(scratch)
    trained.write(out, **notes)
