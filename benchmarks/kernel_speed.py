"""The parser's products beside the processor's peak, and its Winograd layers beside plain ones, for speed.py."""

from functools import reduce
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic
from timing import seconds, show

from verbspace.data.intrinsics import REGISTER, VECTOR
from verbspace.data.kernels import aligned_zeros, multiply, pack
from verbspace.parse.fast.encoder import PIECES, TILES_AT_ONCE, WIDTH, encode
from verbspace.parse.fast.pipeline import BLOCK_TOKENS, FastParser

CHAINS = 12
ROUNDS = 5000
WINOGRAD_LAYERS = 3
# About that of a paragraph.
TEXT_TOKENS = 100


@intrinsic
def _multiply_adds(_typing: Any, rounds: Any) -> Any:
    """CHAINS of them a round, each on a whole register, and none waiting for memory or for another."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(VECTOR, [VECTOR] * 3)
        multiply_add = cgutils.get_or_insert_function(builder.module, kind, f"llvm.fmuladd.v{REGISTER}f32")
        starts = np.arange(CHAINS * REGISTER, dtype=float).reshape(CHAINS, REGISTER)
        sums = [cgutils.alloca_once_value(builder, VECTOR(start)) for start in starts.tolist()]
        factor = VECTOR([0.75] * REGISTER)
        with cgutils.for_range(builder, arguments[0]):
            for total in sums:
                builder.store(builder.call(multiply_add, [builder.load(total), factor, factor]), total)
        whole = reduce(builder.fadd, map(builder.load, sums))
        return reduce(builder.fadd, (builder.extract_element(whole, ir.IntType(32)(lane)) for lane in range(REGISTER)))

    return numba.float32(numba.intp), generate


@numba.njit
def _at_peak(rounds: int) -> Any:
    return _multiply_adds(rounds)


@numba.njit
def _products(x: np.ndarray, panels: np.ndarray, out: np.ndarray, rounds: int) -> None:
    for _ in range(rounds):
        multiply(x, len(x), panels, out)


def _seconds_a_row(inputs: int) -> float:
    x, out = aligned_zeros(TILES_AT_ONCE, inputs), aligned_zeros(TILES_AT_ONCE, PIECES)
    panels = pack(np.ones((inputs, PIECES), np.float32))
    return seconds(lambda: _products(x, panels, out, ROUNDS), 5) / (ROUNDS * TILES_AT_ONCE)


def kernels(parser: FastParser) -> None:
    """The parser must have parsed something."""
    rows = 1_000_000
    at_peak = seconds(lambda: _at_peak(rows * WIDTH * PIECES // (CHAINS * REGISTER)), 3)
    rate = f"{rows * WIDTH * PIECES / at_peak / 1e9:.0f} billion multiply-adds a second, {REGISTER} lanes"
    show("the kernel, beside the processor's peak", rows * _seconds_a_row(WIDTH), at_peak, rate)

    types = np.random.default_rng(0).integers(1, parser.types_held, BLOCK_TOKENS, np.int32)
    bounds = np.arange(0, BLOCK_TOKENS + 1, TEXT_TOKENS)
    encoding = seconds(lambda: encode(types, bounds, parser.embedded, parser.windows, parser.encoder), 100)
    plain = WINOGRAD_LAYERS * _seconds_a_row(3 * WIDTH)
    show("the whole encoder, beside the plain layers' products alone", rows * encoding / BLOCK_TOKENS, rows * plain)
