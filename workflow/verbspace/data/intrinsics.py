"""Vector instructions, written out as LLVM code where the compiler's own would be slow or would round as it likes."""

from functools import reduce
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features
from numba.extending import intrinsic

# What Numba compiles for, which the environment can set apart from the host.
CPU_FEATURES = get_host_cpu_features() if numba.config.CPU_FEATURES is None else numba.config.CPU_FEATURES
REGISTER = 16 if "+avx512f" in CPU_FEATURES.split(",") else 8
VECTOR = ir.VectorType(ir.FloatType(), REGISTER)

# A long row is taken in runs of this many numbers, however many of them fit in a register.
RUN = 16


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


def _multiply_add(builder: Any, a: Any, b: Any, total: Any) -> Any:
    return _call(builder, f"llvm.fmuladd.v{REGISTER}f32", VECTOR, a, b, total)


def _added_by_halves(builder: Any, vector: Any) -> Any:
    """The sum of its lanes: the upper half is added to the lower, until one is left."""
    while (size := vector.type.count) > 1:
        places = ir.VectorType(ir.IntType(32), size // 2)
        lower = builder.shuffle_vector(vector, vector, places(list(range(size // 2))))
        upper = builder.shuffle_vector(vector, vector, places(list(range(size // 2, size))))
        vector = builder.fadd(lower, upper)
    return builder.extract_element(vector, ir.IntType(32)(0))


def tile_product(rows: int, lanes: int) -> Any:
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
                    builder.store(_multiply_add(builder, value, weight, builder.load(total)), total)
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


@intrinsic
def dot_of_runs(_typing: Any, a: Any, b: Any, runs: Any) -> Any:
    """The dot product of the first `runs` times RUN numbers."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        both = [_Rows(context, builder, signature.args[i], arguments[i]) for i in (0, 1)]
        index = arguments[2].type
        sums = [cgutils.alloca_once_value(builder, VECTOR(None)) for _ in range(RUN // REGISTER)]
        with cgutils.for_range(builder, arguments[2]) as loop:
            start = builder.mul(loop.index, index(RUN))
            for total, *places in zip(sums, *(each.vectors(index(0), start, RUN) for each in both), strict=True):
                left, right = (builder.load(place, align=4) for place in places)
                builder.store(_multiply_add(builder, left, right, builder.load(total)), total)
        return _added_by_halves(builder, reduce(builder.fadd, map(builder.load, sums)))

    return numba.float32(a, b, numba.intp), generate


@intrinsic
def add_to_runs(_typing: Any, totals: Any, factor: Any, x: Any, runs: Any) -> Any:
    """totals += factor x, over the first `runs` times RUN numbers."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        both = [_Rows(context, builder, signature.args[i], arguments[i]) for i in (0, 2)]
        index = arguments[3].type
        spread = _spread(builder, arguments[1])
        with cgutils.for_range(builder, arguments[3]) as loop:
            start = builder.mul(loop.index, index(RUN))
            for total, place in zip(*(each.vectors(index(0), start, RUN) for each in both), strict=True):
                added = _multiply_add(builder, spread, builder.load(place, align=4), builder.load(total, align=4))
                builder.store(added, total, align=4)

    return numba.void(totals, numba.float32, x, numba.intp), generate
