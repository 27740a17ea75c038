"""Random numbers that depend only on a key and a counter, never on the thread or the CPU."""

import numpy as np

from handscore.kernels.compiling import inline
from handscore.kernels.lanes import WIDTH, Lanes, any_of, high_product, lanes8, load, where

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_STRIDE = 0x9E37
_LANES = (np.arange(WIDTH) * _STRIDE).astype(np.uint16)


@inline
def bits(key: np.uint64, counter: int) -> np.uint64:
    """64 random bits, which can be a key in their turn: SplitMix64, at any place in its stream."""
    x = key + (np.uint64(counter) + np.uint64(1)) * _GOLDEN
    x = (x ^ x >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ x >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return x ^ x >> np.uint64(31)


@inline
def _words(key: np.uint64, row: int) -> Lanes:
    """16 random bits to a row. Every step can be undone, so a random key makes each uniform."""
    x = load(_LANES, 0) + (np.int64(key) + row * _STRIDE)
    x = (x ^ x >> 8) * 0x88B5 ^ key >> np.uint64(16)
    x = (x ^ x >> 7) * 0xDB2D + (key >> np.uint64(32))
    return (x ^ x >> 9) * 0x2CA9


@inline
def below(bound: int, spare: int, key: np.uint64, row: int) -> Lanes:
    """Numbers under a bound, for 32 rows. `spare` is 65,536 modulo the bound.

    That many words would make some numbers likelier than others, so they are drawn again.
    """
    words = _words(key, row)
    while any_of(words * bound < spare):
        key = bits(key, row)
        words = where(words * bound < spare, _words(key, row), words)
    return lanes8(high_product(words, bound))
