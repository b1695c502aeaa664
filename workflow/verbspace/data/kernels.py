"""Numba set-up, and the products that compiled code can call.

BLAS rounds a sum differently by a row's place in its block, and by the processor. Here every sum has one fixed
order, and the compiler may not change it. That is what makes a parse the same in whichever shard its text lands,
and on any processor that has fused multiply-add.
"""

import hashlib
from pathlib import Path
from typing import Any

import numba
import numpy as np

from verbspace.data import intrinsics
from verbspace.data.intrinsics import REGISTER, RUN, add_to_runs, dot_of_runs, tile_product
from verbspace.locations import cache_folder

# A tile of TILE_ROWS by LANES sums fills twelve vector registers.
TILE_ROWS = 6
LANES = 2 * REGISTER
ROW_LANES = 112

# Numba notices neither a change in another file that a kernel calls, nor the width that weights are packed for.
_sources = Path(__file__).read_bytes() + Path(intrinsics.__file__).read_bytes()
_version = hashlib.sha256(_sources).hexdigest()[:12]
numba.config.CACHE_DIR = str(cache_folder() / "compiled" / f"{_version}-{REGISTER}")

kernel: Any = numba.njit(cache=True, error_model="numpy", fastmath={"nsz", "nnan"})
inline: Any = numba.njit(inline="always")


def aligned_zeros(*shape: int) -> np.ndarray:
    """float32 zeros that start on a cache line."""
    size = int(np.prod(shape))
    spare = np.zeros(size + 16, np.float32)
    start = -spare.ctypes.data % 64 // 4
    return spare[start : start + size].reshape(shape)


def pack(weights: np.ndarray, lanes: int = LANES) -> np.ndarray:
    """Cut an (inputs, outputs) matrix into panels of `lanes` outputs, padded with zeros."""
    inputs, outputs = weights.shape
    panels = aligned_zeros(-(-outputs // lanes), inputs, lanes)
    padded = np.pad(weights, ((0, 0), (0, -outputs % lanes)))
    panels[:] = padded.reshape(inputs, -1, lanes).transpose(1, 0, 2)
    return panels


@inline
def dot(a: np.ndarray, b: np.ndarray) -> float:
    """Over the length of `a`."""
    runs = len(a) // RUN
    total: float = dot_of_runs(a, b, runs)
    for i in range(runs * RUN, len(a)):
        total += a[i] * b[i]
    return total


@inline
def add_multiple(totals: np.ndarray, factor: float, x: np.ndarray) -> None:
    """totals += factor x. LLVM's own vector loop is slow on rows as short as ours."""
    runs = len(x) // RUN
    add_to_runs(totals, factor, x, runs)
    for i in range(runs * RUN, len(x)):
        totals[i] += factor * x[i]


_block_tile = tile_product(TILE_ROWS, LANES)

# For one row, with weights from `pack(weights, ROW_LANES)`.
row_tile = tile_product(1, ROW_LANES)


@kernel
def multiply(x: np.ndarray, rows: int, panels: np.ndarray, out: np.ndarray) -> None:
    """out[:rows] = x[:rows] @ weights. Both arrays need room for a whole number of tiles."""
    tiles = -(-rows // TILE_ROWS)
    if min(len(x), len(out)) < tiles * TILE_ROWS or out.shape[1] < len(panels) * LANES:
        raise IndexError("no room for the last tile")
    for first in range(0, tiles, 8):
        for panel in range(len(panels)):
            for tile in range(first, min(first + 8, tiles)):
                _block_tile(x, tile * TILE_ROWS, panels, panel, out)


@kernel
def _product(x: np.ndarray, weights: np.ndarray) -> np.ndarray:
    rows, inputs = x.shape
    outputs = weights.shape[1]
    panels = np.zeros((-(-outputs // LANES), inputs, LANES), np.float32)
    for panel in range(len(panels)):
        first = panel * LANES
        for i in range(inputs):
            for j in range(min(LANES, outputs - first)):
                panels[panel, i, j] = weights[i, first + j]
    padded = np.zeros((rows + TILE_ROWS, inputs), np.float32)
    for row in range(rows):
        for i in range(inputs):
            padded[row, i] = x[row, i]
    out = np.empty((len(padded), len(panels) * LANES), np.float32)
    multiply(padded, rows, panels, out)
    return out


def product(x: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """x @ weights in float32, for training that would magnify a difference in rounding."""
    return np.asarray(_product(x, weights)[: len(x), : weights.shape[1]])
