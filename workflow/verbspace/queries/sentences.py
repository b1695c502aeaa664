"""Stored parses as text: the sentences behind a phrase, and CoNLL-U."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.artifacts import FILES, PLAN
from verbspace.phrases import Phrase
from verbspace.queries.folder import RunFolder
from verbspace.storage import open_table, read_table, read_tables
from verbspace.triples.views import ROLES, VIEWS


def _bounds(parses: pa.Table) -> np.ndarray:
    return np.flatnonzero(np.diff(parses["sentence"].to_numpy(), prepend=-1, append=-1))


def _text(values: Any) -> pa.Array:
    return (
        pa.chunked_array([values]).cast(pa.string()).combine_chunks()
        if isinstance(values, np.ndarray)
        else values.cast(pa.string()).combine_chunks()
    )


def sentence_texts(parses: pa.Table) -> pa.Array:
    words = pc.binary_join_element_wise(
        _text(parses["form"]), pc.if_else(parses["space"].combine_chunks(), " ", ""), ""
    )
    return pc.utf8_rtrim_whitespace(pc.binary_join(pa.ListArray.from_arrays(_bounds(parses), words), ""))


def conllu(run: RunFolder) -> Iterator[str]:
    """The labels stay in the parser's own scheme."""
    for shard, path in run.parses().items():
        for parses in read_tables(path):
            bounds, offsets = _bounds(parses), parses["head"].to_numpy()
            ids = np.arange(len(parses)) - np.repeat(bounds[:-1], np.diff(bounds)) + 1
            is_spaced = parses["space"].to_numpy() | (np.append(ids[1:], 1) == 1)
            form, lemma, upos, tag, label = (_text(parses[name]) for name in ("form", "lemma", "upos", "tag", "label"))
            heads, misc = _text(np.where(offsets, ids + offsets, 0)), pc.if_else(is_spaced, "_", "SpaceAfter=No")
            lines = pc.binary_join_element_wise(_text(ids), form, lemma, upos, tag, "_", heads, label, "_", misc, "\t")
            first = parses.take(bounds[:-1])
            sentences = pc.binary_join_element_wise(
                f"# sent_id = {shard}-", _text(first["sentence"]), "\n# source = ", _text(first["source"]), ":",
                _text(first["line"]), "\n# text = ", sentence_texts(parses), "\n",
                pc.binary_join(pa.ListArray.from_arrays(bounds, lines), "\n"), "\n\n", "",
            )  # fmt: skip
            yield "".join(sentences.to_pylist())


def _sentences_with(arguments: Path, phrase: Phrase) -> list[int]:
    table, view = read_table(arguments), VIEWS["logical"]
    table = table.filter(pc.field("verb") == phrase.verb)
    rows = (
        table.to_pylist()
        if not (phrase.subject or phrase.object)
        else table.filter(pc.field("noun").isin([phrase.subject, phrase.object])).to_pylist()
    )
    verbs = {(row["sentence"], row["position"]) for row in rows}
    for role in ROLES:
        if noun := getattr(phrase, role):
            fits = (
                row
                for row in rows
                if row["noun"] == noun and row["relation"] in getattr(view, role) and row["link"] in view.links
            )
            verbs &= {(row["sentence"], row["position"]) for row in fits}
    return sorted({sentence for sentence, _ in verbs})


def examples(run: RunFolder, phrase: Phrase) -> Iterator[dict[str, Any]]:
    plan = read_table(run.folder / PLAN).to_pydict()
    group_of = dict(zip(plan["shard"], plan["group"], strict=True))
    paths = {
        (row["group"], row["file"]): str(run.folder / row["path"]) for row in read_table(run.folder / FILES).to_pylist()
    }
    for shard, path in run.parses().items():
        if wanted := _sentences_with(run.folder / f"triples/{shard}.arguments.parquet", phrase):
            file = open_table(path)
            for group in range(file.num_row_groups):
                is_wanted = pc.is_in(file.read_row_group(group, ["sentence"])["sentence"], pa.array(wanted, pa.int32()))
                if pc.any(is_wanted).as_py():
                    parses = file.read_row_group(group).filter(is_wanted)
                    firsts = parses.take(_bounds(parses)[:-1]).to_pylist()
                    for first, text in zip(firsts, sentence_texts(parses).to_pylist(), strict=True):
                        yield {"sentence": text, "source": paths[group_of[shard], first["file"]], "line": first["line"]}
