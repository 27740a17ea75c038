"""The cribbage show of the hands in a block."""

import numpy as np
from numpy.typing import NDArray

from handscore.cards import DECK, NO_CARD
from handscore.cards.card import card_of
from handscore.combinatorics.arrays import Bytes
from handscore.counting.combinations import FIFTEEN, pips
from handscore.cribbage.showing import JACK
from handscore.kernels.evaluate.points import kinds, runs_and_pairs
from handscore.kernels.evaluate.row_checks import DealRules, cards_held, load_block
from handscore.kernels.evaluate.table_index import symbol
from handscore.kernels.simd.blocks import BLOCK, Block
from handscore.kernels.simd.compiling import inline, kernel
from handscore.kernels.simd.lanes import WIDTH, Lanes, lanes8, lanes32, load, pick, store, where

MAX_COLUMNS = 8  # Six cards and room for padding. Each column doubles the sets to try for fifteens.
REFUSED = -1

_FIRST_JACK = int(card_of(JACK, "c"))
# Padding is worth too much to be in any fifteen.
_PIPS = np.array([*map(pips, DECK[::4]), *[FIFTEEN + 1] * 3], np.uint8)
# A Gray code visits every set of columns, and one column joins or leaves at each step.
_CHANGED = np.array([(step & -step).bit_length() - 1 for step in range(1 << MAX_COLUMNS)])


@inline
def fifteens(cards: Bytes, row: int) -> Lanes:
    """The points for the fifteens among all the columns of a block."""
    count = found = lanes8(0)
    for step in range(1, 1 << len(cards) - 1):
        column = _CHANGED[step]
        value = pick(_PIPS, symbol(load(cards, column * BLOCK + row)))
        leaves = (step >> column) & 2 != 0  # A column joins and leaves by turns.
        count = count - value if leaves else count + value
        found += lanes8(count == FIFTEEN)
    return found + found


@inline
def flush_and_nobs(cards: Bytes, hole: int, crib: bool, row: int) -> Lanes:
    """The hand is in the first columns, and the starter in the next."""
    alone, with_starter = kinds(cards, hole, row), kinds(cards, hole + 1, row)
    points = where(with_starter > 1, with_starter, lanes8(0) if crib else alone)
    jack = load(cards, hole * BLOCK + row) & 3 | _FIRST_JACK
    for column in range(hole):
        points += lanes8(load(cards, column * BLOCK + row) == jack)
    return points


@kernel
def show_rows(
    deal: DealRules, hands: Bytes, starters: Bytes, crib: bool, block: Block, out: NDArray[np.int32]
) -> None:
    """The points of each row, or REFUSED for a row that has a fault."""
    cards, hole = block.cards, hands.shape[1]
    for start in range(0, len(hands), BLOCK):
        load_block(deal, hands, starters, start, block)
        for row in range(0, BLOCK, WIDTH):
            small = fifteens(cards, row) + flush_and_nobs(cards, hole, crib, row)
            points = runs_and_pairs(cards, row) + lanes32(small)
            no_starter = load(cards, hole * BLOCK + row) == NO_CARD
            bad = (load(block.marks, row) != 0) | no_starter & (cards_held(cards, 0, hole, row) > 0)
            store(block.places, row, where(bad, REFUSED, points))
        found = out[start : start + BLOCK]
        for row in range(len(found)):
            found[row] = block.places[row]
