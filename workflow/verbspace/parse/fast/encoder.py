"""spaCy's tok2vec: hashed embeddings, then four residual layers of window, maxout and layer norm.

Two rearrangements remove five eighths of the layers' arithmetic:

- The embedding and the first layer's three window terms depend on the word type alone.
- The other layers are convolutions of width 3. Winograd's F(4, 3) gets four outputs from six
  products, where the direct form needs twelve.
"""

from typing import NamedTuple

import numpy as np

from verbspace.data.kernels import aligned_zeros, dot, inline, kernel, multiply, pack

WIDTH = 96
PIECES = 3 * WIDTH
TYPES_AT_ONCE = 48
TILES_AT_ONCE = 48

# spaCy pads a text with zeros before the first layer only. Its output there matters this far out.
MARGIN = 3

WINOGRAD_FILTER = np.array([[6, 0, 0], [-4, -4, -4], [-4, 4, -4], [1, 2, 4], [1, -2, 4], [0, 0, 24]]) / 24
F = np.float32
ONES = np.ones(WIDTH, F)


class EncoderWeights(NamedTuple):
    """Index 0 of `bias`, `gain` and `shift` is the embedding's; 1 to 4 are the layers'."""

    tables: np.ndarray
    mix: np.ndarray
    first_window: np.ndarray
    winograd: np.ndarray
    bias: np.ndarray
    gain: np.ndarray
    shift: np.ndarray


def encoder_weights(weights: dict[str, np.ndarray]) -> EncoderWeights:
    # Outputs are ordered piece by piece, so that maxout compares three contiguous runs.
    matrices = [weights[f"maxout{layer}.W"].transpose(2, 1, 0).reshape(-1, PIECES) for layer in range(5)]
    windows = [matrix.reshape(3, WIDTH, PIECES) for matrix in matrices[1:]]
    packed = [[pack(part) for part in np.einsum("tk,kio->tio", WINOGRAD_FILTER, window)] for window in windows[1:]]
    winograd = aligned_zeros(*np.shape(packed))
    winograd[:] = packed
    return EncoderWeights(
        tables=np.concatenate([weights[f"hashembed{column}.E"] for column in range(6)]),
        mix=pack(matrices[0]),
        first_window=pack(np.concatenate(windows[0], axis=1)),
        winograd=winograd,
        bias=np.array([weights[f"maxout{layer}.b"].T.ravel() for layer in range(5)]),
        gain=np.array([weights[f"layernorm{layer}.G"] for layer in range(5)]),
        shift=np.array([weights[f"layernorm{layer}.b"] for layer in range(5)]),
    )


@inline
def _activate(pieces: np.ndarray, weights: EncoderWeights, layer: int, residual: np.ndarray, out: np.ndarray) -> None:
    """out = residual + layer_norm(maxout(pieces + bias)). This overwrites `pieces`."""
    bias, gain, shift = weights.bias[layer], weights.gain[layer], weights.shift[layer]
    for i in range(WIDTH):
        second, third = pieces[WIDTH + i] + bias[WIDTH + i], pieces[2 * WIDTH + i] + bias[2 * WIDTH + i]
        pieces[i] = max(pieces[i] + bias[i], max(second, third))
    mean = dot(ONES, pieces) / F(WIDTH)
    for i in range(WIDTH):
        pieces[i] -= mean
    centred = pieces[:WIDTH]
    scale = F(1) / np.sqrt(dot(centred, centred) / F(WIDTH) + F(1e-8))
    for i in range(WIDTH):
        out[i] = residual[i] + pieces[i] * scale * gain[i] + shift[i]


@kernel
def embed_types(rows: np.ndarray, weights: EncoderWeights, embedded: np.ndarray, windows: np.ndarray) -> None:
    """Fill a row of `embedded` and `windows` for each word type. Both need spare rows for a last tile."""
    joined = np.zeros((TYPES_AT_ONCE, 6 * WIDTH), F)
    pieces = np.empty((TYPES_AT_ONCE, PIECES), F)
    nothing, tables = np.zeros(WIDTH, F), weights.tables
    for first in range(0, len(rows), TYPES_AT_ONCE):
        count = min(TYPES_AT_ONCE, len(rows) - first)
        for word in range(count):
            for column in range(6):
                a, b, c, d = rows[first + word, column]
                out = joined[word, column * WIDTH :]
                for i in range(WIDTH):
                    out[i] = tables[a, i] + tables[b, i] + tables[c, i] + tables[d, i]
        multiply(joined, count, weights.mix, pieces)
        for word in range(count):
            _activate(pieces[word], weights, 0, nothing, embedded[first + word])
        multiply(embedded[first:], count, weights.first_window, windows[first:])


@inline
def slot_rows(tokens: int) -> int:
    """Rows that a text takes: itself and its margins, out to the last input of a whole tile."""
    return (tokens + 2 * MARGIN + 1) // 4 * 4 + 2


@kernel
def _first_layer(
    types: np.ndarray, embedded: np.ndarray, windows: np.ndarray, weights: EncoderWeights, slot: np.ndarray
) -> None:
    pieces = np.empty(PIECES, F)
    left = middle = 0  # Type 0 is the padding.
    for row in range(len(slot)):
        ahead = row - MARGIN + 1
        right = types[ahead] if 0 <= ahead < len(types) else 0
        for i in range(PIECES):
            pieces[i] = windows[left, i] + windows[middle, PIECES + i] + windows[right, 2 * PIECES + i]
        _activate(pieces, weights, 1, embedded[middle], slot[row])
        left, middle = middle, right


@kernel
def _winograd_layer(
    x: np.ndarray,
    tiles: np.ndarray,
    weights: EncoderWeights,
    layer: int,
    inputs: np.ndarray,
    products: np.ndarray,
    out: np.ndarray,
) -> None:
    """Each tile reads six rows of x and writes four of `out`, moved up by one as the margin shrinks."""
    for tile, row in enumerate(tiles):
        for i in range(WIDTH):
            d0, d1, d2, d3, d4, d5 = (
                x[row, i],
                x[row + 1, i],
                x[row + 2, i],
                x[row + 3, i],
                x[row + 4, i],
                x[row + 5, i],
            )
            inputs[0, tile, i] = F(4) * d0 - F(5) * d2 + d4
            inputs[1, tile, i] = (d4 - F(4) * d2) + (d3 - F(4) * d1)
            inputs[2, tile, i] = (d4 - F(4) * d2) - (d3 - F(4) * d1)
            inputs[3, tile, i] = (d4 - d2) + F(2) * (d3 - d1)
            inputs[4, tile, i] = (d4 - d2) - F(2) * (d3 - d1)
            inputs[5, tile, i] = F(4) * d1 - F(5) * d3 + d5
    for term in range(6):
        multiply(inputs[term], len(tiles), weights.winograd[layer - 2, term], products[term])
    pieces = np.empty((4, PIECES), F)
    for tile, row in enumerate(tiles):
        for i in range(PIECES):
            m1, m2, m3, m4 = (products[1, tile, i], products[2, tile, i], products[3, tile, i], products[4, tile, i])
            pieces[0, i] = products[0, tile, i] + (m1 + m2) + (m3 + m4)
            pieces[1, i] = (m1 - m2) + F(2) * (m3 - m4)
            pieces[2, i] = (m1 + m2) + F(4) * (m3 + m4)
            pieces[3, i] = (m1 - m2) + F(8) * (m3 - m4) + products[5, tile, i]
        for offset in range(4):
            _activate(pieces[offset], weights, layer, x[row + offset + 1], out[row + offset])


@kernel
def encode(
    types: np.ndarray, bounds: np.ndarray, embedded: np.ndarray, windows: np.ndarray, weights: EncoderWeights
) -> tuple[np.ndarray, np.ndarray]:
    """Return token vectors, and the row at which each text's tokens start.

    No tile reads across two texts, so not even rounding depends on a text's neighbours.
    """
    texts = len(bounds) - 1
    slots = np.zeros(texts + 1, np.int64)
    for text in range(texts):
        slots[text + 1] = slots[text] + slot_rows(bounds[text + 1] - bounds[text])
    x, out = np.zeros((slots[-1], WIDTH), F), np.zeros((slots[-1], WIDTH), F)
    for text in range(texts):
        _first_layer(
            types[bounds[text] : bounds[text + 1]], embedded, windows, weights, x[slots[text] : slots[text + 1]]
        )

    tiles = np.empty(slots[-1] // 4, np.int64)
    inputs, products = np.zeros((6, TILES_AT_ONCE, WIDTH), F), np.empty((6, TILES_AT_ONCE, PIECES), F)
    for layer in range(2, 5):
        count = 0
        for text in range(texts):
            for row in range(0, bounds[text + 1] - bounds[text] + 2 * (4 - layer), 4):
                tiles[count] = slots[text] + row
                count += 1
        for first in range(0, count, TILES_AT_ONCE):
            _winograd_layer(x, tiles[first : min(first + TILES_AT_ONCE, count)], weights, layer, inputs, products, out)
        x, out = out, x
    return x, slots
