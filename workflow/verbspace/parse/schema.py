"""The stored parse: a row for each token, the same from every parser and treebank."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

import numpy as np
import pyarrow as pa

CODED = pa.dictionary(pa.int32(), pa.string())

# Where a unit of text, and so each of its tokens, came from.
ORIGIN = [("source", CODED), ("file", pa.int32()), ("document", pa.int64()), ("line", pa.int64())]
UNITS = pa.schema([*ORIGIN, ("text", pa.string())])
PARSES = pa.schema(
    [
        *ORIGIN,
        ("sentence", pa.int32()),
        ("form", CODED),
        ("space", pa.bool_()),
        ("lemma", CODED),
        ("upos", CODED),
        ("tag", CODED),
        ("head", pa.int16()),
        ("label", CODED),
    ]
)


class Tokens(NamedTuple):
    """What a parser returns for a batch of units. `head` is an offset from the token; 0 marks a root."""

    unit: np.ndarray
    starts_sentence: np.ndarray
    form: pa.Array
    space: np.ndarray
    lemma: pa.Array
    upos: pa.Array
    tag: pa.Array
    head: np.ndarray
    label: pa.Array


class Parser(Protocol):
    def parse(self, texts: pa.Array) -> Tokens: ...


def tokens_from_rows(rows: Iterable[Sequence[object]]) -> Tokens:
    """For parsers that make an object for each token. A row has the fields of `Tokens`."""
    columns = list(zip(*rows, strict=True)) or [()] * len(Tokens._fields)
    kinds = (np.int64, bool, str, bool, str, str, str, np.int16, str)
    return Tokens(
        *(
            pa.array(column, pa.string()) if kind is str else np.array(column, kind)
            for column, kind in zip(columns, kinds, strict=True)
        )
    )


def coded(indices: np.ndarray, words: Sequence[str]) -> pa.Array:
    return pa.DictionaryArray.from_arrays(indices.astype(np.int32, copy=False), pa.array(words, pa.string()))


def parse_table(units: pa.Table, tokens: Tokens, first_sentence: int) -> pa.Table:
    columns = {name: units[name].take(tokens.unit) for name, _ in ORIGIN} | tokens._asdict()
    columns["sentence"] = np.cumsum(tokens.starts_sentence) + (first_sentence - 1)
    return pa.table({name: columns[name] for name in PARSES.names}).cast(PARSES)
