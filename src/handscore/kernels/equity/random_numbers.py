"""Random numbers that depend only on a key and a counter, never on the thread or the CPU."""

import numpy as np

from handscore.combinatorics.arrays import Bytes
from handscore.kernels.simd.blocks import BLOCK
from handscore.kernels.simd.compiling import inline, step
from handscore.kernels.simd.lanes import (
    WIDTH,
    Lanes,
    any_of,
    high_product,
    lanes8,
    load,
    store,
    where,
)

MOST_BELOW = 65535  # The greatest bound for `below`, whose lanes have 16 bits.

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_COUNTERS = np.arange(BLOCK, dtype=np.uint16)


@inline
def bits(key: np.uint64, counter: int) -> np.uint64:
    """64 random bits, which can be a key in their turn: SplitMix64, at any place in its stream."""
    x = key + (np.uint64(counter) + np.uint64(1)) * _GOLDEN
    x = (x ^ x >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ x >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return x ^ x >> np.uint64(31)


@inline
def _words(key: np.uint64, counters: Lanes) -> Lanes:
    """16 random bits per lane. Every step can be undone, so a random key makes each uniform.

    The key's multiplier makes any two lanes all but independent, as a standard error assumes.
    """
    x = counters * (key >> np.uint64(16) | np.uint64(1)) + key
    return (x ^ x >> 8) * 0x88B5  # Odd, so that it can be undone. It carries low bits upwards.


@inline
def below(bound: int, key: np.uint64, row: int) -> Lanes:
    """Numbers under a bound, for one set of lanes from a row on.

    A few words would make some numbers likelier than others, so those are drawn again. Every row
    meets the same keys in turn, so its number does not depend on which rows share its lanes.
    """
    return _below_at(bound, key, load(_COUNTERS, row))


@inline
def _below_at(bound: int, key: np.uint64, counters: Lanes) -> Lanes:
    spare, words = 65536 % bound, _words(key, counters)
    while any_of(words * bound < spare):
        key = bits(key, 0)
        words = where(words * bound < spare, _words(key, counters), words)
    return high_product(words, bound)


@step
def fill_below(bound: int, key: np.uint64, column: Bytes) -> None:
    """Fill a column of a block with numbers under a bound of at most 256."""
    for row in range(0, BLOCK, WIDTH):
        store(column, row, lanes8(below(bound, key, row)))


@step
def fill_below_stirred(bound: int, key: np.uint64, column: Bytes) -> None:
    """The same with the counters shuffled first, for rows that a caller may use together.

    Without that, rows that lie a power of two apart are related, though each is fair.
    """
    shuffle = bits(key, -1)
    for row in range(0, BLOCK, WIDTH):
        counters = _words(shuffle, load(_COUNTERS, row))
        store(column, row, lanes8(_below_at(bound, key, counters)))
