"""The rows of spaCy's hashed embedding tables that a lexeme selects."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from verbspace.data.kernels import kernel
from verbspace.parse.fast.tokenizer import Lexeme

U64 = np.uint64
LONG_RUN = re.compile(r"(.)\1{4,}")


@kernel
def _murmur64a(data: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """MurmurHash64A with seed 1, which spaCy uses to number strings."""
    mixer, shift = U64(0xC6A4A7935BD1E995), U64(47)
    hashes = np.empty(len(offsets) - 1, U64)
    for string in range(len(hashes)):
        start, end = offsets[string], offsets[string + 1]
        state = U64(1) ^ (U64(end - start) * mixer)
        for block in range(start, end, 8):
            word = U64(0)
            for byte in range(min(8, end - block)):
                word |= U64(data[block + byte]) << U64(8 * byte)
            if end - block >= 8:
                word *= mixer
                word = (word ^ (word >> shift)) * mixer
            state = (state ^ word) * mixer
        state = (state ^ (state >> shift)) * mixer
        hashes[string] = state ^ (state >> shift)
    return hashes


def four_hashes(keys: np.ndarray, seed: int) -> np.ndarray:
    """MurmurHash3 of 64-bit keys, as the four 32-bit words that thinc takes for table rows."""

    def avalanche(value: np.ndarray) -> np.ndarray:
        for mixer in (0xFF51AFD7ED558CCD, 0xC4CEB9FE1A85EC53):
            value = (value ^ (value >> U64(33))) * U64(mixer)
        return value ^ (value >> U64(33))

    mixed = keys * U64(0x87C37B91114253D5)
    mixed = ((mixed << U64(31)) | (mixed >> U64(33))) * U64(0x4CF5AD432745937F)
    first = (mixed ^ U64(seed ^ 8)) + U64(seed ^ 8)
    first, second = avalanche(first), avalanche(first + U64(seed ^ 8))
    return np.stack([first + second, first + second + second], axis=1).astype("<u8").view("<u4")


class _ShapeOf(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        if character.isalpha():
            character = "X" if character.isupper() else "x"
        return self.setdefault(code, "d" if character.isdigit() else character)


class Features:
    def __init__(self, weights: dict[str, np.ndarray], notes: dict[str, Any]) -> None:
        self.seeds = weights["seeds"].tolist()
        self.sizes = [len(weights[f"hashembed{column}.E"]) for column in range(len(self.seeds))]
        self.symbols = pa.array(list(notes["symbols"]))
        self.symbol_ids = np.array(list(notes["symbols"].values()), U64)
        self.base_norms, self.norms = notes["base_norms"], dict(notes["norms"])
        self.shape_of = _ShapeOf()

    def _string_ids(self, strings: pa.Array) -> np.ndarray:
        _, offsets, data = strings.buffers()
        ids = _murmur64a(np.frombuffer(data, np.uint8), np.frombuffer(offsets, np.int32)[: len(strings) + 1])
        symbol = pc.index_in(strings, self.symbols).fill_null(-1).to_numpy()
        return np.where(symbol < 0, ids, self.symbol_ids[symbol])

    def keys(self, lexemes: Sequence[Lexeme]) -> np.ndarray:
        """The ids of each lexeme's normal form, prefix, suffix and shape."""
        forms = pa.array([form for form, _ in lexemes], pa.string())
        norms = [
            norm or self.norms.get(form_id) or self.base_norms.get(form) or form.lower()
            for (form, norm), form_id in zip(lexemes, self._string_ids(forms).tolist(), strict=True)
        ]
        outlines = pa.array([form.translate(self.shape_of) for form, _ in lexemes], pa.string()).dictionary_encode()
        shapes = [
            "LONG" if len(outline) >= 100 else LONG_RUN.sub(r"\1\1\1\1", outline)
            for outline in outlines.dictionary.to_pylist()
        ]
        columns = (
            pa.array(norms, pa.string()),
            pc.utf8_slice_codeunits(forms, 0, 1),
            pc.utf8_slice_codeunits(forms, -3),
            pa.array(shapes, pa.string()).take(outlines.indices),
        )
        return np.stack([self._string_ids(column) for column in columns], axis=1)

    def rows(self, keys: np.ndarray, space: np.ndarray) -> np.ndarray:
        """(word types, 6, 4) rows of the six tables laid end to end. No token is whitespace."""
        columns = [*keys.T, space.astype(U64), np.zeros(len(keys), U64)]
        firsts = np.cumsum([0, *self.sizes[:-1]])
        rows = [
            four_hashes(column, seed) % size + first
            for column, seed, size, first in zip(columns, self.seeds, self.sizes, firsts, strict=True)
        ]
        return np.stack(rows, axis=1)
