"""Stored parses as text: the sentences behind a phrase, and CoNLL-U."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.corpus.shards import Shard, parse_file, planned_shards
from verbspace.data.phrases import ROLES, Phrase
from verbspace.data.views import LOGICAL, Arguments
from verbspace.io.tables import open_table, read_table, read_tables
from verbspace.queries.folder import RunFolder


class Example(NamedTuple):
    sentence: str
    source: str
    line: int


def _stored_parses(run: RunFolder) -> Iterator[tuple[Shard, Path]]:
    shards = planned_shards(run.file("corpus/shards.parquet"), run.settings.corpus_fraction)
    for shard in shards:
        yield shard, run.file(parse_file(run.settings.store_folder, run.record.parser, shard.name))


def _sentence_bounds(parses: pa.Table) -> np.ndarray:
    """The row at which each sentence starts, and the one at which the last ends."""
    return np.flatnonzero(np.diff(parses["sentence"].to_numpy(), prepend=-1, append=-1))


def _text(values: np.ndarray | pa.ChunkedArray) -> pa.Array:
    chunked = pa.chunked_array([values]) if isinstance(values, np.ndarray) else values
    return chunked.cast(pa.string()).combine_chunks()


def _concatenated(*pieces: pa.Array | str, between: str = "") -> pa.Array:
    return pc.binary_join_element_wise(*pieces, between)


def _by_sentence(pieces: pa.Array, parses: pa.Table, between: str) -> pa.Array:
    return pc.binary_join(pa.ListArray.from_arrays(_sentence_bounds(parses), pieces), between)


def _sentence_texts(parses: pa.Table) -> pa.Array:
    words = _concatenated(_text(parses["form"]), pc.if_else(parses["space"].combine_chunks(), " ", ""))
    return pc.utf8_rtrim_whitespace(_by_sentence(words, parses, ""))


def _word_lines(parses: pa.Table) -> pa.Array:
    bounds = _sentence_bounds(parses)
    ids = np.arange(len(parses)) - np.repeat(bounds[:-1], np.diff(bounds)) + 1
    offsets = parses["head"].to_numpy()
    heads = np.where(offsets, ids + offsets, 0)
    ends_sentence = np.append(ids[1:], 1) == 1
    misc = pc.if_else(parses["space"].to_numpy() | ends_sentence, "_", "SpaceAfter=No")
    form, lemma, upos, tag, label = (_text(parses[name]) for name in ("form", "lemma", "upos", "tag", "label"))
    return _concatenated(_text(ids), form, lemma, upos, tag, "_", _text(heads), label, "_", misc, between="\t")


def conllu(run: RunFolder) -> Iterator[str]:
    """The labels stay in the parser's own scheme."""
    copies: Counter[str] = Counter()
    for shard, path in _stored_parses(run):
        # Two equal files make equal shards, and their sentences still need ids of their own.
        copies[shard.name] += 1
        name = shard.name if copies[shard.name] == 1 else f"{shard.name}.{copies[shard.name]}"
        for parses in read_tables(path):
            first_tokens = parses.take(_sentence_bounds(parses)[:-1])
            sentences = _concatenated(
                _concatenated(f"# sent_id = {name}-", _text(first_tokens["sentence"])),
                _concatenated("# source = ", _text(first_tokens["source"]), ":", _text(first_tokens["line"])),
                _concatenated("# text = ", _sentence_texts(parses)),
                _by_sentence(_word_lines(parses), parses, "\n"),
                "\n",
                between="\n",
            )
            yield "".join(sentences.to_pylist())


def _clauses(arguments: pa.Table) -> set[tuple[int, int]]:
    return set(zip(arguments["sentence"].to_pylist(), arguments["position"].to_pylist(), strict=True))


def _sentences_with(phrase: Phrase, argument_file: Path) -> list[int]:
    of_verb = read_table(argument_file).filter(pc.field("verb") == phrase.verb)
    clauses_by_role = []
    for role in ROLES:
        if noun := getattr(phrase, role):
            of_noun = of_verb.filter(pc.field("noun") == noun)
            clauses_by_role.append(_clauses(of_noun.filter(LOGICAL.in_role(role, Arguments.of(of_noun)))))
    clauses = set.intersection(*clauses_by_role) if clauses_by_role else _clauses(of_verb)
    return sorted({sentence for sentence, _ in clauses})


def _parses_of(sentences: list[int], path: Path) -> Iterator[pa.Table]:
    """Reads just the row groups that have one of them."""
    file = open_table(path)
    for group in range(file.num_row_groups):
        is_wanted = pc.is_in(file.read_row_group(group, ["sentence"])["sentence"], pa.array(sentences, pa.int32()))
        if pc.any(is_wanted).as_py():
            yield file.read_row_group(group).filter(is_wanted)


def examples(run: RunFolder, phrase: Phrase) -> Iterator[Example]:
    files = read_table(run.file("corpus/files.parquet")).to_pylist()
    sources = {(row["group"], row["file"]): str(run.folder / row["path"]) for row in files}
    for shard, path in _stored_parses(run):
        sentences = _sentences_with(phrase, run.file(f"triples/{shard.name}.arguments.parquet"))
        for parses in _parses_of(sentences, path) if sentences else ():
            first_tokens = parses.take(_sentence_bounds(parses)[:-1]).to_pylist()
            for token, text in zip(first_tokens, _sentence_texts(parses).to_pylist(), strict=True):
                yield Example(text, sources[shard.group, token["file"]], token["line"])
