"""The LLVM instructions behind lanes, where they take more than one line or differ by CPU.

CPUs move bytes about cheaply only within groups of 16, so the shuffles here keep to those.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any

from llvmlite import ir
from numba.core import cgutils

from handscore.kernels.simd.cpu import INSTRUCTIONS, NEON, WIDEST, WIDTH

Reader = Callable[[int, int], Any]  # So many bytes, from the start of a row.

INT = ir.IntType(32)
GROUP = 16
GROUPS = range(0, WIDTH, GROUP)


def vector(bits: int, length: int = WIDTH) -> Any:
    return ir.VectorType(ir.IntType(bits), length)


def shuffle(builder: Any, first: Any, second: Any, order: Iterable[int]) -> Any:
    places = list(order)
    return builder.shuffle_vector(first, second, ir.Constant(vector(32, len(places)), places))


def spread(builder: Any, value: Any, bits: int) -> Any:
    """Lanes as they are, or an integer in every lane."""
    if isinstance(value.type, ir.VectorType):
        return value
    resize = builder.trunc if value.type.width > bits else builder.zext
    one = builder.insert_element(vector(bits)(None), resize(value, ir.IntType(bits)), INT(0))
    return shuffle(builder, one, one, [0] * WIDTH)


def call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    signature = ir.FunctionType(result, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}")
    return builder.call(function, values)


def end_to_end(builder: Any, parts: Sequence[Any]) -> Any:
    """One vector from a power of two of them."""
    while len(parts) > 1:
        pairs = zip(parts[::2], parts[1::2], strict=True)
        parts = [shuffle(builder, a, b, range(2 * a.type.count)) for a, b in pairs]
    return parts[0]


def _by_register(builder: Any, instruction: str, *values: Any) -> Any:
    """One of the CPU's own instructions, on as many registers as the lanes fill."""
    length = 8 * INSTRUCTIONS.register // values[0].type.element.width
    results = []
    for start in range(0, WIDTH, length):
        parts = [shuffle(builder, v, v, range(start, start + length)) for v in values]
        results.append(call(builder, instruction, parts[0].type, *parts))
    return end_to_end(builder, results)


def multiply_high(builder: Any, left: Any, right: Any) -> Any:
    if INSTRUCTIONS.high_product:  # LLVM misses it when one side is set in advance.
        return _by_register(builder, INSTRUCTIONS.high_product, left, right)
    product = builder.mul(builder.zext(left, vector(32)), builder.zext(right, vector(32)))
    return builder.trunc(builder.lshr(product, vector(32)([16] * WIDTH)), vector(16))


def pick_bytes(builder: Any, table: Any, places: Any) -> Any:
    """Each group of lanes picks from its group of the table. A place of 128 or more gives 0."""
    if INSTRUCTIONS == NEON:  # It gives 0 from 16 up, where the others ignore three bits.
        places = builder.and_(places, vector(8)([128 | 15] * WIDTH))
    if INSTRUCTIONS.pick:
        return _by_register(builder, INSTRUCTIONS.pick, table, places)
    picked = zeros = vector(8)(None)
    within = builder.and_(places, vector(8)([15] * WIDTH))
    groups = [shuffle(builder, table, table, range(start, start + GROUP)) for start in GROUPS]
    for lane in range(WIDTH):
        place = builder.extract_element(within, INT(lane))
        entry = builder.extract_element(groups[lane // GROUP], place)
        picked = builder.insert_element(picked, entry, INT(lane))
    return builder.select(builder.icmp_signed("<", places, zeros), zeros, picked)


def gather_words(builder: Any, table: Any, places: Any, out: Any) -> None:
    """Plain loads, which beat the CPU's own gather."""
    # With the widest lanes the stores run short first, and with others the vector units do.
    words = vector(16, GROUP // 2 if WIDTH == WIDEST else 1)
    for start in range(0, WIDTH, words.count):
        group = words(None)
        for lane in range(words.count):
            place = builder.load(builder.gep(places, [INT(start + lane)]))
            word = builder.load(builder.gep(table, [builder.zext(place, ir.IntType(64))]))
            group = builder.insert_element(group, word, INT(lane))
        target = builder.bitcast(builder.gep(out, [INT(start)]), words.as_pointer())
        builder.store(group, target, align=1)


def _interleave(builder: Any, first: Any, second: Any, size: int) -> list[Any]:
    """Two vectors of bytes zipped in pieces of `size`: each group's low half, and its high half."""
    order = [
        [
            group + half + piece + source + byte
            for group in GROUPS
            for piece in range(0, 8, size)
            for source in (0, WIDTH)
            for byte in range(size)
        ]
        for half in (0, 8)
    ]
    return [shuffle(builder, first, second, places) for places in order]


def add_byte_pairs(builder: Any, pairs: Iterable[Sequence[Any]]) -> Any:
    """The sum of 16-bit lanes that come as low and high bytes. Only the sum is put in order."""
    words = vector(16, WIDTH // 2)
    zipped = ([builder.bitcast(v, words) for v in _interleave(builder, a, b, 1)] for a, b in pairs)
    low, high = [reduce(builder.add, halves) for halves in zip(*zipped, strict=True)]
    eights = (group // 2 + half for group in GROUPS for half in (0, WIDTH // 2))
    return shuffle(builder, low, high, (start + i for start in eights for i in range(8)))


def transpose(builder: Any, first: Any, width: Any) -> list[Any]:
    """The eight columns of the rows of `width` bytes that start at an address."""

    def read(row: int, size: int) -> Any:
        place = builder.gep(first, [builder.mul(width, width.type(row))])
        return builder.load(builder.bitcast(place, vector(8, size).as_pointer()), align=1)

    way = _transpose_at_once if INSTRUCTIONS.far_pick else _transpose_in_groups
    return way(builder, read, spread(builder, width, 8))


def _transpose_at_once(builder: Any, read: Reader, width: Any) -> list[Any]:
    """A far pick takes four columns from 16 rows, one to a group. Then only groups need move."""
    rows = builder.mul(width, vector(8)([lane % GROUP for lane in range(WIDTH)]))
    sixteens = [read(row, 2 * WIDTH) for row in GROUPS]
    low, high = (
        [shuffle(builder, both, both, range(start, start + WIDTH)) for both in sixteens]
        for start in (0, WIDTH)
    )
    by_turns = [[i for i in range(2 * WIDTH) if i // GROUP % 2 == odd] for odd in (0, 1)]
    columns = []
    for first in (0, 4):
        places = builder.add(rows, vector(8)([first + lane // GROUP for lane in range(WIDTH)]))
        parts = [
            call(builder, INSTRUCTIONS.far_pick, vector(8), a, places, b)
            for a, b in zip(low, high, strict=True)
        ]
        for _ in range(2):  # Dealing the groups out twice turns a square of four by four.
            pairs = parts[:2], parts[2:]
            parts = [shuffle(builder, a, b, order) for order in by_turns for a, b in pairs]
        columns += parts
    return columns


def _transpose_in_groups(builder: Any, read: Reader, width: Any) -> list[Any]:
    second_row = builder.and_(width, vector(8)([0, 255] * (WIDTH // 2)))
    zipped = builder.add(second_row, vector(8)([i // 2 % 8 for i in range(WIDTH)]))
    loaded = (end_to_end(builder, [read(g + r, GROUP) for g in GROUPS]) for r in range(0, GROUP, 2))
    # Each bundle holds the eight columns of some rows, and each round merges two bundles.
    bundles = [[pick_bytes(builder, rows, zipped)] for rows in loaded]
    for size in (2, 4, 8):
        bundles = [
            [part for x, y in zip(a, b, strict=True) for part in _interleave(builder, x, y, size)]
            for a, b in zip(bundles[::2], bundles[1::2], strict=True)
        ]
    return bundles[0]
