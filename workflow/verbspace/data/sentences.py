"""Sentences as text, from their stored tokens."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

TEXT_COLUMNS = ["sentence", "form", "space"]


def sentence_bounds(parses: pa.Table) -> np.ndarray:
    """The row at which each sentence starts, and the one at which the last ends."""
    return np.flatnonzero(np.diff(parses["sentence"].to_numpy(), prepend=-1, append=-1))


def as_strings(values: np.ndarray | pa.ChunkedArray) -> pa.Array:
    chunked = pa.chunked_array([values]) if isinstance(values, np.ndarray) else values
    return chunked.cast(pa.string()).combine_chunks()


def concatenated(*pieces: pa.Array | str, between: str = "") -> pa.Array:
    return pc.binary_join_element_wise(*pieces, between)


def by_sentence(pieces: pa.Array, parses: pa.Table, between: str) -> pa.Array:
    return pc.binary_join(pa.ListArray.from_arrays(sentence_bounds(parses), pieces), between)


def sentence_texts(parses: pa.Table) -> pa.Array:
    words = concatenated(as_strings(parses["form"]), pc.if_else(parses["space"].combine_chunks(), " ", ""))
    return pc.utf8_rtrim_whitespace(by_sentence(words, parses, ""))


def texts_of(sentences: np.ndarray, parses: pa.Table) -> pa.Array:
    """The text of each of these sentences, which the parses must have."""
    wanted = parses.filter(np.isin(parses["sentence"].to_numpy(), sentences))
    numbers = wanted["sentence"].to_numpy()[sentence_bounds(wanted)[:-1]]
    return sentence_texts(wanted).take(np.searchsorted(numbers, sentences))
