"""The few boards of five cards that stand for all of them, when every hand is known.

Only a suit with three cards on the board can make a flush, and at most one suit has three. So a
board is its ranks, and which of them have that suit. Its other cards are given no suit at all.
"""

from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from handscore.combinatorics.arrays import Bytes, Floats, Integers, Words
from handscore.combinatorics.combinations import choices
from handscore.combinatorics.multisets import numbers_of
from handscore.kernels.equity.showdown import Lookups, Sums, Workspace, show_down
from handscore.kernels.evaluate.table_index import SUITLESS
from handscore.kernels.simd.blocks import BLOCK
from handscore.kernels.simd.compiling import inline, kernel, signed, step, switch, unsigned

BOARD_SIZE, RANKS, LEAST_SUITED = 5, 13, 3
_MOST_RESTS = comb(RANKS + BOARD_SIZE - LEAST_SUITED - 1, BOARD_SIZE - LEAST_SUITED)


class Shapes(NamedTuple):
    """The boards with so many cards of one suit: each set of their ranks, with each rest."""

    suited: Bytes
    rests: Bytes
    numbers: Words  # By those two, the plain board of the same ranks.


class BoardClasses(NamedTuple):
    plain: Bytes  # Multisets of ranks, in the order of their numbers.
    shapes: tuple[Shapes, ...]  # From five cards of a suit down to three.


class BoardSpace(NamedTuple):
    spare: Integers  # By rank, the cards left that the boards at hand may use.
    plain: Floats  # How many boards each plain one stands for.
    rests: Floats  # The ways to draw each rest.


def new_board_space() -> BoardSpace:
    plain = np.empty(len(board_classes().plain))
    return BoardSpace(np.empty(RANKS, np.int64), plain, np.empty(_MOST_RESTS))


@cache
def board_classes() -> BoardClasses:
    counts = range(BOARD_SIZE, LEAST_SUITED - 1, -1)
    return BoardClasses(_multisets(BOARD_SIZE), tuple(map(_shapes, counts)))


def _multisets(size: int) -> Bytes:
    """In the order of their numbers: the choices from a longer list, each moved down."""
    return np.concatenate([*choices(RANKS + size - 1, size)]) - np.arange(size, dtype=np.uint8)


def _shapes(count: int) -> Shapes:
    suited, rests = np.concatenate([*choices(RANKS, count)]), _multisets(BOARD_SIZE - count)
    boards = np.hstack([suited.repeat(len(rests), axis=0), np.tile(rests, (len(suited), 1))])
    numbers = numbers_of(np.sort(boards), BOARD_SIZE).astype(np.uint16)
    return Shapes(suited, rests, numbers.reshape(len(suited), len(rests)))


@step
def _count_ways(multisets: Bytes, spare: Integers, found: Floats) -> None:
    """The ways to draw each row of sorted ranks, out of so many cards of each."""
    for row in range(unsigned(len(multisets))):
        ways, repeats, orders, last = 1, 0, 1, RANKS
        for place in range(unsigned(multisets.shape[1])):
            rank = multisets[row, place]
            repeats, last = (repeats + 1) * (rank == last), signed(rank)
            ways *= spare[rank] - repeats
            orders *= repeats + 1
        found[row] = ways / orders


@inline
def _copy_ranks(ranks: Bytes, first: int, row: int, cards: Bytes) -> None:
    """Lay rows of ranks, with no suit, in the columns from the first on."""
    for place in range(ranks.shape[1]):
        column = cards[first + place][row:]
        for turn in range(unsigned(len(ranks))):
            column[turn] = SUITLESS | ranks[turn, place] << 2


@step
def _lay_suited(
    shapes: Shapes, number: int, suit: int, row: int, boards: BoardSpace, space: Workspace
) -> None:
    """Lay some cards of a suit with every rest. The plain boards no longer stand for those."""
    cards, run = space.block.cards, len(shapes.rests)
    for place, rank in enumerate(shapes.suited[number]):
        cards[place][row : row + run] = rank << 2 | suit
    _copy_ranks(shapes.rests, shapes.suited.shape[1], row, cards)
    numbers, weights = shapes.numbers[number], space.weights[row:]
    for rest in range(unsigned(run)):
        ways = weights[rest] = boards.rests[rest]
        boards.plain[numbers[rest]] -= ways


@inline
def _of_rank(deck: Integers, rank: int) -> int:
    """Not an array's `sum`: to load a kernel with that, Numba imports SciPy if it is installed."""
    return signed(deck[rank, 0] + deck[rank, 1] + deck[rank, 2] + deck[rank, 3])


@inline
def _has_all(deck: Integers, ranks: Bytes, suit: int) -> bool:
    found = 1
    for rank in ranks:
        found &= deck[rank, suit]
    return found > 0


@kernel
def play_boards(
    classes: BoardClasses,
    deck: Integers,
    needed: Integers,
    boards: BoardSpace,
    lookups: Lookups,
    space: Workspace,
    sums: Sums,
) -> None:
    """Play every class of board, weighted by its size, with the hands that the block holds.

    `deck` has one row per rank. `needed` is how many of each suit could give someone a flush.
    """
    row, spare = signed(0), boards.spare
    for rank in range(RANKS):
        spare[rank] = _of_rank(deck, rank)
    _count_ways(classes.plain, spare, boards.plain)
    for suit in range(4):
        for rank in range(RANKS):
            spare[rank] = _of_rank(deck, rank) - deck[rank, suit]
        for shapes in classes.shapes:
            if shapes.suited.shape[1] < needed[suit]:
                break
            _count_ways(shapes.rests, spare, boards.rests)
            for number in range(len(shapes.suited)):
                if _has_all(deck, shapes.suited[number], suit):
                    _lay_suited(shapes, number, suit, row, boards, space)
                    row += len(shapes.rests)
                if row > BLOCK - _MOST_RESTS:
                    show_down(lookups, space, row, switch(True), sums)
                    row = 0
    show_down(lookups, space, row, switch(True), sums)
    for start in range(0, len(classes.plain), BLOCK):
        plain = classes.plain[start : start + BLOCK]
        _copy_ranks(plain, signed(0), signed(0), space.block.cards)
        for row in range(len(plain)):
            space.weights[row] = boards.plain[start + row]
        show_down(lookups, space, len(plain), switch(True), sums)
