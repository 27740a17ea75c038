"""32 unsigned integers as one value in a kernel, which LLVM turns into vector instructions.

Numba's own vectoriser gives up on code like ours; an explicit vector type cannot fail to.
Lanes are 8, 16 or 32 bits wide, and comparing them gives flags. Operators take lanes of one
width, or lanes and an integer, and wrap on overflow. Nothing here checks a bound.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import llvmlite
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

LLVM_VERSION = llvmlite.__version__
WIDTH = 32  # The bytes in an AVX2 register.

# Lanes exist only in compiled code, where Numba works out the types.
Lanes: TypeAlias = Any
Emit: TypeAlias = Callable[..., Any]

_INT = ir.IntType(32)


class LanesType(types.Type):
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"lanes{bits}")


_FLAGS, _BYTES = LanesType(1), LanesType(8)


def _vector(bits: int, length: int = WIDTH) -> Any:
    return ir.VectorType(ir.IntType(bits), length)


@register_model(LanesType)
class _Model(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: LanesType) -> None:
        super().__init__(manager, kind, _vector(kind.bits))


def _shuffle(builder: Any, first: Any, second: Any, order: Iterable[int]) -> Any:
    places = list(order)
    return builder.shuffle_vector(first, second, ir.Constant(_vector(32, len(places)), places))


def _spread(builder: Any, value: Any, bits: int) -> Any:
    """Lanes as they are, or an integer in every lane."""
    if isinstance(value.type, ir.VectorType):
        return value
    resize = builder.trunc if value.type.width > bits else builder.zext
    one = builder.insert_element(_vector(bits)(None), resize(value, ir.IntType(bits)), _INT(0))
    return _shuffle(builder, one, one, [0] * WIDTH)


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    signature = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), values)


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
        return emit(builder, values[0], _spread(builder, values[1], signature.args[0].bits))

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
            return emit(builder, values[0], _spread(builder, values[1], left.bits))

        return left(left, right), lower

    return intrinsic(typed)


lesser = _lanewise(_choice("<"))
greater = _lanewise(_choice(">"))


def _has(context: Any, feature: str) -> bool:
    return f"+{feature}" in context.codegen().magic_tuple()[2].split(",")


@intrinsic
def high_product(typing: Any, left: Any, right: Any) -> Any:
    """The half of a product of 16-bit lanes that `*` drops."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        both = values[0], _spread(builder, values[1], 16)
        if _has(context, "avx2"):  # LLVM misses this instruction when one side is set in advance.
            halves = (
                [_shuffle(builder, v, v, range(start, start + 16)) for v in both]
                for start in (0, 16)
            )
            low, high = (
                _call(builder, "llvm.x86.avx2.pmulhu.w", _vector(16, 16), *h) for h in halves
            )
            return _shuffle(builder, low, high, range(WIDTH))
        product = builder.mul(*(builder.zext(value, _vector(32)) for value in both))
        return builder.trunc(builder.lshr(product, _vector(32)([16] * WIDTH)), _vector(16))

    return LanesType(16)(LanesType(16), right), lower


def _conversion(bits: int) -> Any:
    def typed(typing: Any, value: Any) -> Any:
        def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            lanes = _spread(builder, values[0], bits)
            had = lanes.type.element.width
            resize = builder.trunc if had > bits else builder.zext
            return lanes if had == bits else resize(lanes, _vector(bits))

        return LanesType(bits)(value), lower

    return intrinsic(typed)


# Lanes of a given width, from other lanes, from flags as 0 and 1, or from one integer.
lanes8, lanes16, lanes32 = map(_conversion, (8, 16, 32))


@intrinsic
def where(typing: Any, flags: Any, then: Any, otherwise: Any) -> Any:
    """One value where a flag is set and another where it is not. One may be an integer."""
    kind = then if isinstance(then, LanesType) else otherwise

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(values[0], *(_spread(builder, v, kind.bits) for v in values[1:]))

    return kind(_FLAGS, then, otherwise), lower


@intrinsic
def any_of(typing: Any, flags: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.icmp_unsigned("!=", builder.bitcast(values[0], _INT), _INT(0))

    return types.boolean(_FLAGS), lower


@intrinsic
def total(typing: Any, lanes: Any) -> Any:
    """The sum of all the lanes."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits = max(16, 2 * lanes.bits)
        wide = builder.zext(values[0], _vector(bits))
        found = _call(builder, f"llvm.vector.reduce.add.v{WIDTH}i{bits}", ir.IntType(bits), wide)
        return builder.zext(found, ir.IntType(64))

    return types.int64(lanes), lower


@intrinsic
def join(typing: Any, low: Any, high: Any) -> Any:
    """Lanes of twice the width, from their low and high halves."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if low.bits > 8:
            order = (i // 2 + i % 2 * WIDTH for i in range(2 * WIDTH))
            zipped = _shuffle(builder, values[0], values[1], order)
            return builder.bitcast(zipped, _vector(2 * low.bits))
        # Bytes are zipped as the hardware does it, and then put in order. LLVM moves that
        # second step past a sum of joins, so that it is paid for once.
        first, second = (
            builder.bitcast(v, _vector(16, 16))
            for v in _interleave(builder, values[0], values[1], 1)
        )
        both = _shuffle(builder, first, second, range(WIDTH))
        return _shuffle(
            builder, both, both, (start + i for start in (0, 16, 8, 24) for i in range(8))
        )

    return LanesType(2 * low.bits)(low, low), lower


@intrinsic
def load(typing: Any, array: Any, start: Any) -> Any:
    """The 32 entries of a contiguous array from a flat index."""
    bits = array.dtype.bitwidth

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(
            _address(context, builder, array, values[0], values[1], _vector(bits)), align=1
        )

    return LanesType(bits)(array, types.intp), lower


@intrinsic
def store(typing: Any, array: Any, start: Any, lanes: Any) -> Any:
    bits = array.dtype.bitwidth

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        place = _address(context, builder, array, values[0], values[1], _vector(bits))
        builder.store(values[2], place, align=1)

    return types.void(array, types.intp, LanesType(bits)), lower


@intrinsic
def prefetch(typing: Any, array: Any, start: Any) -> Any:
    """Ask for a cache line that will soon be read. It may lie past the end."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> None:
        place = _address(context, builder, array, values[0], values[1], ir.IntType(8))
        _call(builder, "llvm.prefetch.p0", ir.VoidType(), place, _INT(0), _INT(2), _INT(1))

    return types.void(array, types.intp), lower


def _pick_bytes(context: Any, builder: Any, table: Any, places: Any) -> Any:
    """Each half of the lanes picks from its half of the table. A place of 128 or more gives 0."""
    if _has(context, "avx2"):
        return _call(builder, "llvm.x86.avx2.pshuf.b", _vector(8), table, places)
    picked = _vector(8)(None)
    within = builder.and_(places, _vector(8)([15] * WIDTH))
    halves = [_shuffle(builder, table, table, range(start, start + 16)) for start in (0, 16)]
    for lane in range(WIDTH):
        entry = builder.extract_element(
            halves[lane // 16], builder.extract_element(within, _INT(lane))
        )
        picked = builder.insert_element(picked, entry, _INT(lane))
    return builder.select(
        builder.icmp_signed("<", places, _vector(8)(None)), _vector(8)(None), picked
    )


@intrinsic
def pick(typing: Any, table: Any, places: Any) -> Any:
    """The entries of a table of 16 bytes, in one instruction. A place of 128 or more gives 0."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        start = _address(context, builder, table, values[0], _INT(0), _vector(8, 16))
        entries = builder.load(start, align=1)
        twice = _shuffle(builder, entries, entries, [*range(16)] * 2)
        return _pick_bytes(context, builder, twice, values[1])

    return _BYTES(table, _BYTES), lower


def _interleave(builder: Any, first: Any, second: Any, size: int) -> list[Any]:
    """Two vectors zipped in pieces of `size` bytes, within each half as the hardware does it."""
    order = [
        [
            half + start + piece + source + byte
            for half in (0, 16)
            for piece in range(0, 8, size)
            for source in (0, WIDTH)
            for byte in range(size)
        ]
        for start in (0, 8)
    ]
    return [_shuffle(builder, first, second, places) for places in order]


@intrinsic
def columns(typing: Any, rows: Any, start: Any, width: Any) -> Any:
    """The eight columns of 32 rows of `width` bytes, eight at most. It reads 16 bytes too far."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        array, first, step = values

        def two_rows(row: int) -> Any:
            place = builder.add(first, builder.mul(step, step.type(row)))
            return builder.load(
                _address(context, builder, rows, array, place, _vector(8, 16)), align=1
            )

        second_row = builder.and_(_spread(builder, step, 8), _vector(8)([0, 255] * 16))
        zipped = builder.add(second_row, _vector(8)([i // 2 % 8 for i in range(WIDTH)]))
        both = (
            _shuffle(builder, two_rows(r), two_rows(r + 16), range(WIDTH)) for r in range(0, 16, 2)
        )
        # Each group holds the eight columns of some rows, and each round merges two groups.
        groups = [[_pick_bytes(context, builder, four_rows, zipped)] for four_rows in both]
        for size in (2, 4, 8):
            groups = [
                [
                    part
                    for pair in zip(a, b, strict=True)
                    for part in _interleave(builder, *pair, size)
                ]
                for a, b in zip(groups[::2], groups[1::2], strict=True)
            ]
        return context.make_tuple(builder, signature.return_type, groups[0])

    return types.UniTuple(_BYTES, 8)(rows, types.intp, types.intp), lower
