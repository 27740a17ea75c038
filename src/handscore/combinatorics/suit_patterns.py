"""The tables behind `HandIndex`. docs/hand-index.md defines the numbering, which never changes.

A suit's shape is its number of cards in each round. A hand's pattern is its four shapes, sorted.
"""

from functools import lru_cache
from itertools import accumulate, product
from math import comb, prod
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from handscore.cards.spellings import RANK_LETTERS
from handscore.combinatorics.arrays import Bytes, Integers, Words, frozen
from handscore.combinatorics.isomorphism import SUITS

Shape: TypeAlias = tuple[int, ...]
Pattern: TypeAlias = tuple[Shape, ...]


class PatternTables(NamedTuple):
    """One index, as kernels read it.

    Attributes:
        bounds: The column at which each round starts, and then the number of cards.
        ranks: The deck's ranks, from the lowest.
        rank_places: Each rank's place among those.
        patterns: Each pattern's place, by the codes of its first three shapes, which fix the last.
            A shape's code has its counts as digits, so codes sort as shapes do.
        starts: Each pattern's first number, and then the size of the index.
        shapes: By pattern, suit and round, the number of cards.
        holdings: By pattern and suit, how many ways there are to hold that shape.
        strides: By pattern and suit, the place value of the digit of that suit's group.
    """

    bounds: Integers
    ranks: Bytes
    rank_places: Bytes
    patterns: Words
    starts: Integers
    shapes: Bytes
    holdings: Integers
    strides: Integers


@lru_cache(maxsize=16)
def pattern_tables(rounds: tuple[int, ...], ranks: str) -> PatternTables:
    patterns = _patterns(rounds, len(ranks))
    holdings = [[_holdings(shape, len(ranks)) for shape in pattern] for pattern in patterns]
    radices = list(map(_radices, patterns, holdings))
    strides = [[prod(own[suit + 1 :]) for suit in SUITS] for own in radices]
    shapes = np.array(patterns, np.uint8)
    codes = np.ravel_multi_index(tuple(shapes[:, :3].T), [cards + 1 for cards in rounds])
    by_codes = np.zeros(codes.max(axis=1) + 1, np.uint16)
    by_codes[tuple(codes)] = np.arange(len(patterns))
    in_deck = np.array(sorted(map(RANK_LETTERS.index, ranks)), np.uint8)
    tables: tuple[NDArray[Any], ...] = (
        np.array([0, *accumulate(rounds)], np.int64),
        in_deck,
        np.searchsorted(in_deck, range(16)).astype(np.uint8),
        by_codes,
        np.array([0, *accumulate(map(prod, radices))], np.int64),
        shapes,
        np.array(holdings, np.int64),
        np.array(strides, np.int64),
    )
    return PatternTables(*map(frozen, tables))


def _patterns(rounds: tuple[int, ...], ranks: int) -> list[Pattern]:
    """Every pattern that the deck can deal, in order."""
    found: set[Pattern] = {((), (), (), ())}
    for cards in rounds:
        splits = [split for split in product(range(cards + 1), repeat=4) if sum(split) == cards]
        found = {
            tuple(sorted((*shape, count) for shape, count in zip(pattern, split, strict=True)))
            for pattern in found
            for split in splits
        }
    return sorted(pattern for pattern in found if max(map(sum, pattern)) <= ranks)


@lru_cache(maxsize=1024)
def _holdings(shape: Shape, ranks: int) -> int:
    return prod(comb(ranks - sum(shape[:place]), count) for place, count in enumerate(shape))


def _radices(pattern: Pattern, holdings: list[int]) -> list[int]:
    """Suits of one shape hold a multiset. The first has the count of those, and the others 1."""
    radices = [1, 1, 1, 1]
    for shape in set(pattern):
        first, suits = pattern.index(shape), pattern.count(shape)
        radices[first] = comb(holdings[first] + suits - 1, suits)
    return radices
