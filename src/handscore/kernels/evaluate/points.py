"""The runs, pairs and kinds of the hands in a block."""

import numpy as np
from numpy.typing import NDArray

from handscore.cards import NO_CARD
from handscore.combinatorics.arrays import Bytes
from handscore.counting.combinations import SHORTEST_RUN
from handscore.kernels.evaluate.row_checks import DealRules, load_block
from handscore.kernels.simd.blocks import BLOCK, Block
from handscore.kernels.simd.compiling import inline, kernel
from handscore.kernels.simd.lanes import (
    WIDTH,
    Lanes,
    greater,
    lanes8,
    lanes32,
    load,
    pick,
    store,
    where,
)

_ACE_FIRST = (12, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
_PAIR_POINTS = np.array([n * (n - 1) for n in range(16)], np.uint8)


@inline
def runs_and_pairs(cards: Bytes, row: int) -> Lanes:
    """The points, 32 bits wide, for the runs and pairs among all the columns of a block."""
    pairs = length = longest = lanes8(0)
    ways, runs = lanes32(1), lanes32(0)
    for rank in _ACE_FIRST:
        held = lanes8(0)
        for column in range(len(cards) - 1):
            as_spade = load(cards, column * BLOCK + row) | 3  # Cheaper than shifting bytes.
            held += lanes8(as_spade == 4 * rank + 3)
        pairs += pick(_PAIR_POINTS, held)
        # The stretch that ends at this rank. Only the longest score, so a longer one starts anew.
        length = where(held == 0, 0, length + 1)
        ways = greater(ways * lanes32(held), 1)
        runs = where(length > longest, ways, where(length == longest, runs + ways, runs))
        longest = greater(longest, length)
    return runs * lanes32(where(longest >= SHORTEST_RUN, longest, 0)) + lanes32(pairs)


@inline
def kinds(cards: Bytes, last: int, row: int) -> Lanes:
    """The number of cards in the first columns, if they have one suit."""
    held, any_has, all_have = lanes8(0), lanes8(0), lanes8(3)
    for column in range(last):
        code = load(cards, column * BLOCK + row)
        held += lanes8(code != NO_CARD)
        any_has, all_have = any_has | where(code == NO_CARD, 0, code), all_have & code
    return where(any_has & 3 == all_have, held, 0)


@kernel
def count_rows(
    deal: DealRules, hands: Bytes, boards: Bytes, block: Block, out: NDArray[np.int32]
) -> bool:
    """The points of each row. It stops, with False, at a row that one deck cannot deal."""
    for start in range(0, len(hands), BLOCK):
        if not load_block(deal, hands, boards, start, block):
            return False
        for row in range(0, BLOCK, WIDTH):
            suited = kinds(block.cards, len(block.cards) - 1, row)
            store(block.places, row, runs_and_pairs(block.cards, row) + lanes32(suited))
        points = out[start : start + BLOCK]
        for row in range(len(points)):
            points[row] = block.places[row]
    return True
