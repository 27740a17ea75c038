"""A short cut for the usual rows: seven cards of the plain deck, any of which may play.

It sorts whole cards, where the long way sorts symbols. A repeated card then lies beside its twin,
so six comparisons check a row in place of 21.
"""

import numpy as np

from handscore.cards import DECK
from handscore.combinatorics.arrays import Bytes, Words
from handscore.kernels.evaluate.lookups import Lookup, flush_size
from handscore.kernels.evaluate.row_checks import DealRules
from handscore.kernels.evaluate.table_index import (
    LAG,
    NONE,
    SUITLESS,
    faces_at,
    flush_suit,
    place_of_sorted,
    seven,
    sorted_seven,
)
from handscore.kernels.simd.blocks import BLOCK, Block, fill_block, has_whole_block, turned
from handscore.kernels.simd.compiling import inline, signed
from handscore.kernels.simd.lanes import (
    WIDTH,
    Lanes,
    any_of,
    gather,
    greater,
    lanes8,
    lesser,
    load,
    pick,
    store,
)
from handscore.poker.tables.keys import POOL

_SEVEN = tuple(range(POOL))
_PLAIN_CARDS = len(DECK)
# A card outside the flush gains a bit, which sorts it last and still tells it from the others.
_OUTSIDE = np.array([0, 64, 64, 64] * 4, np.uint8)


@inline
def _load(wide: Bytes, start: int, needed: int, block: Block) -> bool:
    """Turn rows into the first columns, and find their flushes. False if a code is no card."""
    cards, width, highest = block.cards, wide.shape[1], lanes8(0)
    for row in range(0, BLOCK, WIDTH):
        lanes = turned(wide, start + row)
        for column in range(POOL):
            if column < width:
                store(cards, column * BLOCK + row, lanes[column])
        codes = faces_at(cards, _SEVEN, row)
        suit = flush_suit(codes, needed)
        store(block.marks, row, suit)
        for column in range(POOL):
            code = codes[column]
            highest = greater(highest, code)
            store(cards, column * BLOCK + row, code | pick(_OUTSIDE, code ^ suit))
    return not any_of(highest >= _PLAIN_CARDS)


@inline
def _least_difference(cards: tuple[Lanes, ...]) -> Lanes:
    """Between neighbours. It is 0 where a card repeats."""
    a, b, c, d, e, f, g = cards
    return lesser(lesser(lesser(a ^ b, b ^ c), lesser(c ^ d, d ^ e)), lesser(e ^ f, f ^ g))


@inline
def _symbols(cards: tuple[Lanes, ...]) -> tuple[Lanes, ...]:
    """A flush has five cards or more, so only the last two can be outside it."""
    a, b, c, d, e, f, g = cards
    return a >> 2, b >> 2, c >> 2, d >> 2, e >> 2, lesser(f >> 2, NONE), lesser(g >> 2, NONE)


@inline
def _rank(table: Words, block: Block, out: Words) -> bool:
    """Rank a loaded block. False if a card repeats, and then the strengths mean nothing."""
    least = lanes8(1)
    for row in range(0, BLOCK, WIDTH):
        cards = sorted_seven(faces_at(block.cards, _SEVEN, row))
        least = lesser(least, _least_difference(cards))
        suited = load(block.marks, row) < SUITLESS
        store(block.places, row, place_of_sorted(_symbols(cards), suited))
        if row >= LAG:
            gather(table, block.places, row - LAG, out)
    for row in range(BLOCK - LAG, BLOCK, WIDTH):
        gather(table, block.places, row, out)
    return not any_of(least == 0)


def rank_sevens(
    lookup: Lookup, deal: DealRules, hands: Bytes, boards: Bytes, block: Block, out: Words
) -> int:
    """It gives the number of rows done, and stops at the first block with padding or a fault."""
    hole, shared = hands.shape[1], boards.shape[1]
    is_dealt = deal.least_hole <= hole <= deal.most_hole and shared <= deal.most_board
    all_play = hole + shared == POOL and seven(lookup.choices[0, 0]) == _SEVEN
    if not (deal.is_plain and is_dealt and all_play):
        return 0
    wide, narrow = (boards, hands) if shared > hole and len(boards) > 1 else (hands, boards)
    start, needed = 0, flush_size(lookup)
    while has_whole_block(wide, start):
        if shared:
            fill_block(narrow, start, signed(BLOCK), block.cards[wide.shape[1] :])
        if not (_load(wide, start, needed, block) and _rank(lookup.table, block, out[start:])):
            break
        start += BLOCK
    return start
