"""32 or 64 unsigned integers as one value in a kernel, which LLVM turns into vector instructions.

Numba's own vectoriser gives up on code like ours; an explicit vector type cannot fail to.
Lanes are 8, 16 or 32 bits wide, and comparing them gives flags. Operators take lanes of one
width, or lanes and an integer, and wrap on overflow. Nothing here checks a bound.
"""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import llvmlite
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

from handscore.kernels.simd.cpu import WIDTH as WIDTH
from handscore.kernels.simd.vectors import (
    GROUP,
    GROUPS,
    INT,
    add_byte_pairs,
    call,
    end_to_end,
    gather_words,
    multiply_high,
    pick_bytes,
    shuffle,
    spread,
    transpose,
    vector,
)

LLVM_VERSION = llvmlite.__version__
OVERRUN = 2 * WIDTH  # The most bytes that `columns` reads past its rows.

# Lanes exist only in compiled code, where Numba works out the types.
Lanes: TypeAlias = Any
Emit: TypeAlias = Callable[..., Any]


class LanesType(types.Type):
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"lanes{bits}")


_FLAGS, _BYTES = LanesType(1), LanesType(8)


@register_model(LanesType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: LanesType) -> None:
        super().__init__(manager, kind, vector(kind.bits))


def _address(context: Any, builder: Any, kind: Any, array: Any, place: Any, of: Any) -> Any:
    """A pointer to a place in a contiguous array, counted as if the array were flat."""
    data = context.make_array(kind)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [place]), of.as_pointer())


def _operator(function: Any, emit: Emit, *, compares: bool = False) -> None:
    def result(left: Any, right: Any) -> Any:
        if isinstance(left, LanesType) and (right == left or isinstance(right, types.Integer)):
            return _FLAGS if compares else left
        return None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return emit(builder, values[0], spread(builder, values[1], signature.args[0].bits))

    type_callable(function)(lambda context: result)
    lower_builtin(function, LanesType, LanesType)(lower)
    lower_builtin(function, LanesType, types.Integer)(lower)


def _comparison(sign: str) -> Emit:
    return lambda builder, left, right: builder.icmp_unsigned(sign, left, right)


def _choice(sign: str) -> Emit:
    return lambda builder, a, b: builder.select(builder.icmp_unsigned(sign, a, b), a, b)


def define_operators() -> None:
    build = ir.IRBuilder
    arithmetic = {
        "and": build.and_, "or": build.or_, "xor": build.xor, "add": build.add,
        "sub": build.sub, "mul": build.mul, "lshift": build.shl, "rshift": build.lshr,
    }  # fmt: skip
    for name, emit in arithmetic.items():
        _operator(getattr(operator, f"__{name}__"), emit)
        _operator(getattr(operator, f"__i{name}__"), emit)
    for name, sign in {"eq": "==", "ne": "!=", "lt": "<", "gt": ">", "ge": ">="}.items():
        _operator(getattr(operator, name), _comparison(sign), compares=True)


define_operators()


def _lanewise(emit: Emit) -> Any:
    def typed(typing: Any, left: Any, right: Any) -> Any:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return emit(builder, values[0], spread(builder, values[1], left.bits))

        return left(left, right), lower

    return intrinsic(typed)


lesser = _lanewise(_choice("<"))
greater = _lanewise(_choice(">"))


@intrinsic
def high_product(typing: Any, left: Any, right: Any) -> Any:
    """The half of a product of 16-bit lanes that `*` drops."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return multiply_high(builder, values[0], spread(builder, values[1], 16))

    return LanesType(16)(LanesType(16), right), lower


def _conversion(bits: int) -> Any:
    def typed(typing: Any, value: Any) -> Any:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            lanes = spread(builder, values[0], bits)
            had = lanes.type.element.width
            resize = builder.trunc if had > bits else builder.zext
            return lanes if had == bits else resize(lanes, vector(bits))

        return LanesType(bits)(value), lower

    return intrinsic(typed)


# Lanes of a given width, from other lanes, from flags as 0 and 1, or from one integer.
lanes8, lanes16, lanes32 = map(_conversion, (8, 16, 32))


@intrinsic
def where(typing: Any, flags: Any, then: Any, otherwise: Any) -> Any:
    """One value where a flag is set and another where it is not. One may be an integer."""
    kind = then if isinstance(then, LanesType) else otherwise

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(values[0], *(spread(builder, v, kind.bits) for v in values[1:]))

    return kind(_FLAGS, then, otherwise), lower


@intrinsic
def any_of(typing: Any, flags: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        mask = builder.bitcast(values[0], ir.IntType(WIDTH))
        return builder.icmp_unsigned("!=", mask, mask.type(0))

    return types.boolean(_FLAGS), lower


@intrinsic
def total(typing: Any, lanes: Any) -> Any:
    """The sum of all the lanes."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = max(16, 2 * lanes.bits)
        wide = builder.zext(values[0], vector(bits))
        found = call(builder, f"vector.reduce.add.v{WIDTH}i{bits}", ir.IntType(bits), wide)
        return builder.zext(found, ir.IntType(64))

    return types.int64(lanes), lower


@intrinsic
def join(typing: Any, low: Any, high: Any) -> Any:
    """Lanes of twice the width, from their low and high halves."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        order = (i // 2 + i % 2 * WIDTH for i in range(2 * WIDTH))
        return builder.bitcast(shuffle(builder, values[0], values[1], order), vector(2 * low.bits))

    return LanesType(2 * low.bits)(low, low), lower


@intrinsic
def joined_sum(typing: Any, pairs: Any) -> Any:
    """The sum of the joins of a tuple of low and high bytes, in fewer steps than one by one."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        unpack = partial(cgutils.unpack_tuple, builder)
        return add_byte_pairs(builder, map(unpack, unpack(values[0])))

    return LanesType(16)(pairs), lower


@intrinsic
def load(typing: Any, array: Any, start: Any) -> Any:
    """WIDTH entries of a contiguous array from a flat index."""
    bits = array.dtype.bitwidth

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(
            _address(context, builder, array, values[0], values[1], vector(bits)), align=1
        )

    return LanesType(bits)(array, types.intp), lower


@intrinsic
def store(typing: Any, array: Any, start: Any, lanes: Any) -> Any:
    bits = array.dtype.bitwidth

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        place = _address(context, builder, array, values[0], values[1], vector(bits))
        builder.store(values[2], place, align=1)

    return types.void(array, types.intp, LanesType(bits)), lower


@intrinsic
def store_apart(typing: Any, array: Any, start: Any, stride: Any, lanes: Any) -> Any:
    """Store each lane in turn in an array of bytes, `stride` bytes on from the one before."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        target, place, step, lane_values = values
        for lane in range(WIDTH):
            address = _address(context, builder, array, target, place, ir.IntType(lanes.bits))
            builder.store(builder.extract_element(lane_values, INT(lane)), address, align=1)
            place = builder.add(place, step)

    return types.void(array, types.intp, types.intp, lanes), lower


@intrinsic
def gather(typing: Any, table: Any, places: Any, start: Any, out: Any) -> Any:
    """`out[i] = table[places[i]]` for WIDTH entries from a start: 16-bit words, 32-bit places."""
    if (table.dtype, places.dtype, out.dtype) != (types.uint16, types.uint32, types.uint16):
        return None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        word = ir.IntType(16)
        gather_words(
            builder,
            _address(context, builder, table, values[0], INT(0), word),
            _address(context, builder, places, values[1], values[2], INT),
            _address(context, builder, out, values[3], values[2], word),
        )

    return types.void(table, places, types.intp, out), lower


@intrinsic
def prefetch(typing: Any, array: Any, start: Any) -> Any:
    """Ask for a cache line that will soon be read. It may lie past the end."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        place = _address(context, builder, array, values[0], values[1], ir.IntType(8))
        call(builder, "prefetch.p0", ir.VoidType(), place, INT(0), INT(2), INT(1))

    return types.void(array, types.intp), lower


@intrinsic
def pick(typing: Any, table: Any, places: Any) -> Any:
    """The entries of a table of 16 bytes, in one instruction. A place of 128 or more gives 0."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        start = _address(context, builder, table, values[0], INT(0), vector(8, GROUP))
        entries = builder.load(start, align=1)
        return pick_bytes(builder, end_to_end(builder, [entries for _ in GROUPS]), values[1])

    return _BYTES(table, _BYTES), lower


@intrinsic
def columns(typing: Any, rows: Any, start: Any, width: Any) -> Any:
    """The columns of WIDTH rows of `width` bytes, eight at most. It may read OVERRUN more."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first = _address(context, builder, rows, values[0], values[1], ir.IntType(8))
        turned = transpose(builder, first, values[2])
        return context.make_tuple(builder, signature.return_type, turned)

    return types.UniTuple(_BYTES, 8)(rows, types.intp, types.intp), lower
