"""Multisets of ranks, numbered without gaps by the combinatorial number system.

A sorted multiset's number is the sum of C(symbol + i, i + 1) over its places i, from 0.
"""

from collections.abc import Sequence
from itertools import chain, combinations_with_replacement
from math import comb

import numpy as np

from handscore.combinatorics.arrays import Bytes, Indices

SYMBOLS = 16
LONGEST = 7
# By place and symbol.
TERMS = np.array([[comb(symbol + i, i + 1) for symbol in range(SYMBOLS)] for i in range(LONGEST)])


def multisets_of(symbols: Sequence[int], size: int) -> Bytes:
    """Every sorted multiset, one per row."""
    if not size:
        return np.zeros((1, 0), np.uint8)
    flat = chain.from_iterable(combinations_with_replacement(symbols, size))
    return np.fromiter(flat, np.uint8).reshape(-1, size)


def numbers_of(multisets: Bytes, size: int) -> Indices:
    """The numbers of sorted multisets, once they are filled up to a size with the last symbol."""
    number = np.full(len(multisets), TERMS[multisets.shape[1] : size, SYMBOLS - 1].sum(), np.intp)
    for place, symbols in enumerate(multisets.T[:size]):
        number += TERMS[place][symbols]
    return number
