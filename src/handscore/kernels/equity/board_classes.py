"""The few boards of five cards that stand for all of them, when every hand is known.

Only a suit with three cards on the board can make a flush, and at most one suit has three. So a
board is its ranks, and which of them have that suit. Its other cards are given no suit at all.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import NamedTuple

import numpy as np

from handscore.combinatorics.arrays import Bytes, Floats, Integers
from handscore.combinatorics.multisets import multisets_of, numbers_of
from handscore.kernels.evaluate.table_index import SUITLESS
from handscore.kernels.simd.compiling import inline, kernel, signed, unsigned

BOARD_SIZE, RANKS, LEAST_SUITED = 5, 13, 3
MULTISETS = comb(RANKS + BOARD_SIZE - 1, BOARD_SIZE)
MOST_BOARDS = MULTISETS + 4 * sum(
    comb(RANKS, suited) * comb(RANKS + BOARD_SIZE - suited - 1, BOARD_SIZE - suited)
    for suited in range(LEAST_SUITED, BOARD_SIZE + 1)
)


class BoardClasses(NamedTuple):
    """Sorted multisets of ranks. The plain ones are in the order of their numbers."""

    plain: Bytes
    suited: Bytes  # Those of the suit first. Shapes with more of them come first.
    counts: Bytes  # How many are of the suit.
    masks: Integers  # Their ranks.
    numbers: Integers  # The plain shape of the same ranks.


@cache
def board_classes() -> BoardClasses:
    plain = multisets_of(range(RANKS), BOARD_SIZE)
    rows = [
        (*own, *rest, count)
        for count in range(BOARD_SIZE, LEAST_SUITED - 1, -1)
        for own in combinations(range(RANKS), count)
        for rest in combinations_with_replacement(range(RANKS), BOARD_SIZE - count)
    ]
    table = np.array(rows, np.uint8)
    suited, counts = table[:, :BOARD_SIZE], table[:, BOARD_SIZE]
    masks = ((np.arange(BOARD_SIZE) < counts[:, None]) << suited.astype(np.int64)).sum(axis=1)
    in_order = plain[np.argsort(numbers_of(plain, BOARD_SIZE))]
    return BoardClasses(
        in_order, suited.copy(), counts.copy(), masks, numbers_of(np.sort(suited), BOARD_SIZE)
    )


@inline
def _ways(ranks: Bytes, first: int, spare: Integers) -> int:
    """The ways to draw sorted ranks, from a place on, out of so many cards of each."""
    ways, repeats, orders = 1, 0, 1
    for place in range(first, BOARD_SIZE):
        repeats = repeats + 1 if place > first and ranks[place] == ranks[place - 1] else 0
        ways *= spare[ranks[place]] - repeats
        orders *= repeats + 1
    return ways // orders if orders > 1 else ways


@kernel
def list_boards(
    board_classes: BoardClasses,
    deck: Integers,
    needed: Integers,
    spare: Integers,
    cards: Bytes,
    weights: Floats,
) -> int:
    """Write the boards, one per column, and how many each stands for. Gives their number.

    `deck` has one row per rank. `needed` is how many of each suit could give someone a flush.
    """
    for rank in range(RANKS):
        spare[4, rank] = deck[rank].sum()
    for number, ranks in enumerate(board_classes.plain):
        weights[number] = _ways(ranks, signed(0), spare[4])
        for place in range(BOARD_SIZE):
            cards[place, number] = SUITLESS | ranks[place] << 2
    board = unsigned(MULTISETS)
    for suit in range(4):
        missing = 0
        for rank in range(RANKS):
            spare[suit, rank] = spare[4, rank] - deck[rank, suit]
            missing |= (deck[rank, suit] == 0) << rank
        for shape in range(unsigned(len(board_classes.suited))):
            count, ranks = signed(board_classes.counts[shape]), board_classes.suited[shape]
            if count < needed[suit]:
                break
            if board_classes.masks[shape] & missing == 0:
                ways = weights[board] = _ways(ranks, count, spare[suit])
                weights[unsigned(board_classes.numbers[shape])] -= ways
                for place in range(BOARD_SIZE):
                    cards[place, board] = ranks[place] << 2 | (suit if place < count else SUITLESS)
                board += unsigned(ways > 0)
    return int(board)
