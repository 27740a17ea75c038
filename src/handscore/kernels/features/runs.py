"""Checking rows, and finding the runs of consecutive rows that share a board."""

from typing import NamedTuple

import numpy as np

from handscore.cards import JOKER, NO_CARD
from handscore.combinatorics.arrays import Bytes, Integers, Masks
from handscore.combinatorics.masks import CLUBS
from handscore.kernels.simd.compiling import inline, kernel, signed, unsigned

NO_HAND = np.uint64(2**64 - 1)  # In place of a board, for rows that have no hand.
_CLUBS, _JOKER = np.uint64(CLUBS), np.uint64(1 << JOKER)
_BITS = np.array([1 << min(code, 63) if code != NO_CARD else 0 for code in range(256)], np.uint64)


class RowRules(NamedTuple):
    """What a row must be, and how its suits may be renamed."""

    deck: np.uint64  # The mask of the cards that a row may hold.
    shortest_board: int
    longest_board: int
    renamings: Bytes  # By swap of suits, what each card code becomes.


class Runs(NamedTuple):
    """Each run's first row, and the mask of its board once the suits are renamed."""

    starts: Integers
    boards: Masks


@inline
def _read(cards: Bytes, row: int) -> tuple[np.uint64, np.uint64, int]:
    """A row's mask, the mask of the cards that repeat in it, and how many cards it has."""
    mask, repeats, count = np.uint64(0), np.uint64(0), 0
    for column in range(unsigned(cards.shape[1])):
        bit = _BITS[cards[row, column]]
        repeats |= mask & bit
        mask |= bit
        count += bit != 0
    return mask, repeats, count


@inline
def _least_renaming(board: np.uint64, renamings: Bytes) -> tuple[np.uint64, int]:
    """The least mask that a board can be renamed to, and the first swap that does it."""
    least, chosen = NO_HAND, 0
    for swap in range(len(renamings)):
        renamed = board & _JOKER
        for suit in range(4):
            renamed |= (board >> np.uint64(suit) & _CLUBS) << np.uint64(renamings[swap, suit])
        if renamed < least:
            least, chosen = renamed, swap
    return least, chosen


@kernel
def find_runs(rules: RowRules, hands: Bytes, boards: Bytes, runs: Runs, renamed: Bytes) -> int:
    """Give the number of runs, or `-1 - row` for the first bad row. One board may serve all rows.

    Each hand goes to `renamed` without its padding, and with the suits of its run's board.
    """
    count, swap, last = 0, 0, NO_HAND
    for row in range(unsigned(len(hands))):
        hand, twice, held = _read(hands, row)
        board, again, shown = _read(boards, row if len(boards) > 1 else unsigned(0))
        if twice | again | hand & board | (hand | board) & ~rules.deck:
            return -1 - signed(row)
        if held == 0:
            board = NO_HAND
        elif held != renamed.shape[1] or not rules.shortest_board <= shown <= rules.longest_board:
            return -1 - signed(row)
        if board != last or count == 0:
            least, swap = _least_renaming(board, rules.renamings)
            runs.starts[count], runs.boards[count] = row, least if held else NO_HAND
            count, last = count + 1, board
        place = unsigned(0)
        for column in range(unsigned(hands.shape[1])):
            card = hands[row, column]
            if card != NO_CARD:
                renamed[row, place] = rules.renamings[unsigned(swap), card]
                place += unsigned(1)
    return count
