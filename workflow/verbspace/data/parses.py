"""The stored parse: a row for each token, the same from every parser and treebank."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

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
        ("features", CODED),
        ("head", pa.int16()),
        ("label", CODED),
    ]
)


class Token(NamedTuple):
    """`unit` is the place of its text in the batch. `head` is an offset from the token, and 0 for a root.

    `features` are UD's, such as "Number=Sing|PronType=Rel".
    """

    unit: int
    starts_sentence: bool
    form: str
    space: bool
    lemma: str
    upos: str
    tag: str
    head: int
    label: str
    features: str = ""


class Tokens(NamedTuple):
    """What a parser returns for a batch of units: a column for each field of `Token`."""

    unit: np.ndarray
    starts_sentence: np.ndarray
    form: pa.Array
    space: np.ndarray
    lemma: pa.Array
    upos: pa.Array
    tag: pa.Array
    head: np.ndarray
    label: pa.Array
    features: pa.Array | None = None

    @classmethod
    def of(cls, tokens: Iterable[Token]) -> Tokens:
        """For parsers that make an object for each token."""
        rows = list(tokens)
        return cls(
            unit=np.array([row.unit for row in rows], np.int64),
            starts_sentence=np.array([row.starts_sentence for row in rows], bool),
            form=pa.array([row.form for row in rows], pa.string()),
            space=np.array([row.space for row in rows], bool),
            lemma=pa.array([row.lemma for row in rows], pa.string()),
            upos=pa.array([row.upos for row in rows], pa.string()),
            tag=pa.array([row.tag for row in rows], pa.string()),
            head=np.array([row.head for row in rows], np.int16),
            label=pa.array([row.label for row in rows], pa.string()),
            features=pa.array([row.features for row in rows], pa.string()),
        )

    def columns(self) -> dict[str, np.ndarray | pa.Array]:
        features = coded(np.zeros(len(self.unit)), [""]) if self.features is None else self.features
        return self._asdict() | {"features": features}


def coded(indices: np.ndarray, words: Sequence[str]) -> pa.Array:
    return pa.DictionaryArray.from_arrays(indices.astype(np.int32, copy=False), pa.array(words, pa.string()))


def parse_table(units: pa.Table, tokens: Tokens, first_sentence: int) -> pa.Table:
    columns = {name: units[name].take(tokens.unit) for name, _ in ORIGIN} | tokens.columns()
    columns["sentence"] = np.cumsum(tokens.starts_sentence) + (first_sentence - 1)
    return pa.table({name: columns[name] for name in PARSES.names}).cast(PARSES)
