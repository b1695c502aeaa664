"""Numba set-up, and a matrix product for small blocks that compiled code can call.

BLAS repacks the weights on every call, and may round a row differently by its place in the block.
Here weights are packed once and each output is summed in one fixed order, so a row's result depends
on that row alone. That is what makes a parse the same in whichever shard its text lands.
"""

import hashlib
from functools import reduce
from pathlib import Path
from typing import Any

import numba
import numpy as np
from llvmlite import binding, ir
from numba.core import cgutils
from numba.extending import intrinsic

from verbspace.locations import cache_folder

# A tile of TILE_ROWS by LANES sums fills twelve vector registers.
TILE_ROWS = 6
REGISTER = 16 if binding.get_host_cpu_features().get("avx512f") else 8
LANES = 2 * REGISTER
ROW_LANES = 112
VECTOR = ir.VectorType(ir.FloatType(), REGISTER)

# Numba notices neither a change in another file that a kernel calls, nor the width that weights are packed for.
_version = hashlib.sha256(Path(__file__).read_bytes()).hexdigest()[:12]
numba.config.CACHE_DIR = str(cache_folder() / "compiled" / f"{_version}-{REGISTER}")

kernel: Any = numba.njit(cache=True, error_model="numpy", fastmath={"reassoc", "contract", "nsz", "nnan"})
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


class _Rows:
    """Emits access to the innermost rows of a C-ordered float32 array."""

    def __init__(self, context: Any, builder: Any, kind: Any, value: Any) -> None:
        if kind.layout != "C" or kind.dtype != numba.float32:
            raise TypeError(f"expected a C-ordered float32 array, not {kind}")
        array = context.make_array(kind)(context, builder, value)
        self.builder, self.data, self.shape = builder, array.data, cgutils.unpack_tuple(builder, array.shape)

    def scalar(self, row: Any, column: Any) -> Any:
        return self.builder.gep(self.data, [self.builder.add(self.builder.mul(row, self.shape[-1]), column)])

    def vectors(self, row: Any, column: Any, lanes: int) -> list[Any]:
        first = self.builder.bitcast(self.scalar(row, column), VECTOR.as_pointer())
        return [self.builder.gep(first, [row.type(number)]) for number in range(lanes // REGISTER)]


def _call(builder: Any, name: str, result: Any, *arguments: Any, flags: tuple[str, ...] = ()) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments, fastmath=flags)


def _spread(builder: Any, scalar: Any) -> Any:
    first = builder.insert_element(VECTOR(None), scalar, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), REGISTER)(None))


def _tile_product(rows: int, lanes: int) -> Any:
    """Build `tile(x, row, panels, panel, out)`, which multiplies `rows` rows of x by one panel."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        x, panels, out = (_Rows(context, builder, signature.args[i], arguments[i]) for i in (0, 2, 4))
        panel, index, depth = arguments[3], arguments[3].type, panels.shape[1]
        tile_rows = [builder.add(arguments[1], index(offset)) for offset in range(rows)]
        sums = [[cgutils.alloca_once_value(builder, VECTOR(None)) for _ in range(lanes // REGISTER)] for _ in tile_rows]
        with cgutils.for_range(builder, depth) as loop:
            places = panels.vectors(builder.add(builder.mul(panel, depth), loop.index), index(0), lanes)
            weights = [builder.load(place, align=4) for place in places]
            for row, row_sums in zip(tile_rows, sums, strict=True):
                value = _spread(builder, builder.load(x.scalar(row, loop.index)))
                for weight, total in zip(weights, row_sums, strict=True):
                    added = _call(builder, f"llvm.fmuladd.v{REGISTER}f32", VECTOR, value, weight, builder.load(total))
                    builder.store(added, total)
        for row, row_sums in zip(tile_rows, sums, strict=True):
            for place, total in zip(out.vectors(row, builder.mul(panel, index(lanes)), lanes), row_sums, strict=True):
                builder.store(builder.load(total), place, align=4)

    @intrinsic
    def tile(_typing: Any, x: Any, row: Any, panels: Any, panel: Any, out: Any) -> Any:
        return numba.void(x, numba.intp, panels, numba.intp, out), generate

    return tile


def first_highest(lanes: int) -> Any:
    """Build `argmax(scores, row, start, bias, case)` over scores[row, start:start + lanes] + bias[case].

    LLVM does not vectorise this by itself, and the parser takes three for each token.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        scores, bias = (_Rows(context, builder, signature.args[i], arguments[i]) for i in (0, 3))
        index, bits = arguments[1].type, ir.IntType(128)
        places = zip(
            scores.vectors(arguments[1], arguments[2], lanes), bias.vectors(arguments[4], index(0), lanes), strict=True
        )
        totals = [builder.fadd(builder.load(score, align=4), builder.load(extra, align=4)) for score, extra in places]
        highest = reduce(lambda a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b), totals)
        top = _call(builder, f"llvm.vector.reduce.fmax.v{REGISTER}f32", ir.FloatType(), highest, flags=("nnan", "nsz"))
        found = bits(0)
        for number, total in enumerate(totals):
            equal = builder.bitcast(builder.fcmp_unordered(">=", total, _spread(builder, top)), ir.IntType(REGISTER))
            found = builder.or_(found, builder.shl(builder.zext(equal, bits), bits(number * REGISTER)))
        return builder.trunc(builder.cttz(found, cgutils.false_bit), index)

    @intrinsic
    def argmax(_typing: Any, scores: Any, row: Any, start: Any, bias: Any, case: Any) -> Any:
        return numba.intp(scores, numba.intp, numba.intp, bias, numba.intp), generate

    return argmax


_block_tile = _tile_product(TILE_ROWS, LANES)

# For one row, with weights from `pack(weights, ROW_LANES)`.
row_tile = _tile_product(1, ROW_LANES)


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
