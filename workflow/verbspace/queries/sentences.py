"""A run's stored parses, and those as CoNLL-U."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.corpus.shards import Shard, parse_file, planned_shards
from verbspace.data.sentences import as_strings, by_sentence, concatenated, sentence_bounds, sentence_texts
from verbspace.io.tables import read_tables
from verbspace.queries.folder import RunFolder


def stored_parses(run: RunFolder) -> Iterator[tuple[Shard, Path]]:
    shards = planned_shards(run.file("corpus/shards.parquet"), run.settings.corpus_fraction)
    for shard in shards:
        yield shard, run.file(parse_file(run.settings.store_folder, run.record.parser, shard.name))


def _word_lines(parses: pa.Table) -> pa.Array:
    bounds = sentence_bounds(parses)
    ids = np.arange(len(parses)) - np.repeat(bounds[:-1], np.diff(bounds)) + 1
    offsets = parses["head"].to_numpy()
    heads = np.where(offsets, ids + offsets, 0)
    ends_sentence = np.append(ids[1:], 1) == 1
    misc = pc.if_else(parses["space"].to_numpy() | ends_sentence, "_", "SpaceAfter=No")
    form, lemma, upos, tag, label = (as_strings(parses[name]) for name in ("form", "lemma", "upos", "tag", "label"))
    # A parse of format version 1 has no features.
    features = as_strings(parses["features"]) if "features" in parses.column_names else pa.repeat("", len(parses))
    features = pc.if_else(pc.equal(features, ""), "_", features)
    return concatenated(
        as_strings(ids), form, lemma, upos, tag, features, as_strings(heads), label, "_", misc, between="\t"
    )


def conllu(run: RunFolder) -> Iterator[str]:
    """The labels stay in the parser's own scheme."""
    copies: Counter[str] = Counter()
    for shard, path in stored_parses(run):
        # Two equal files make equal shards, and their sentences still need ids of their own.
        copies[shard.name] += 1
        name = shard.name if copies[shard.name] == 1 else f"{shard.name}.{copies[shard.name]}"
        for parses in read_tables(path):
            first_tokens = parses.take(sentence_bounds(parses)[:-1])
            sentences = concatenated(
                concatenated(f"# sent_id = {name}-", as_strings(first_tokens["sentence"])),
                concatenated("# source = ", as_strings(first_tokens["source"]), ":", as_strings(first_tokens["line"])),
                concatenated("# text = ", sentence_texts(parses)),
                by_sentence(_word_lines(parses), parses, "\n"),
                "\n",
                between="\n",
            )
            yield "".join(sentences.to_pylist())
