"""Random deals as rows of cards, for a caller to keep."""

import numpy as np

from handscore.combinatorics.arrays import Bytes, Integers
from handscore.kernels.equity.random_numbers import bits, fill_below_stirred
from handscore.kernels.equity.sampling import places_to_cards
from handscore.kernels.simd.blocks import BLOCK, write_rows
from handscore.kernels.simd.compiling import kernel, signed


@kernel
def deal_rows(
    deck: Bytes, size: int, columns: Integers, seed: np.uint64, first: int, cards: Bytes, out: Bytes
) -> None:
    """Deal the rows numbered from `first`, as the sampler does. The deck is in rows of 16."""
    key = bits(seed, 0)
    for start in range(0, len(out), BLOCK):
        block_key = bits(key, first + start)
        for turn in columns:
            fill_below_stirred(size - turn, bits(block_key, turn), cards[turn])
        places_to_cards(deck, columns, cards)
        write_rows(cards, out, start)


@kernel
def shuffle_rows(deck: Bytes, seed: np.uint64, first: int, out: Bytes) -> None:
    """The same from a deck of any size, by Fisher and Yates. It leaves the deck in a new order."""
    key = bits(seed, 0)
    for row in range(len(out)):
        row_key = bits(key, first + row)
        for turn in range(out.shape[1]):
            place = turn + signed(bits(row_key, turn) % np.uint64(len(deck) - turn))
            deck[turn], deck[place] = deck[place], deck[turn]
            out[row, turn] = deck[turn]
