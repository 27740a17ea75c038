"""A known hand against a random one of two cards, with two board cards to come.

The random hand's strength depends on the four unknown cards, and not on which two of them it
holds. So each set of four is ranked once, and meets the known hand on the six boards that it can
finish. In hold'em, 178,365 sets stand for 1,070,190 deals.

Cards are places in the deck. A set of four is a pair, a third card above it, and a fourth on top.
"""

from typing import NamedTuple

import numpy as np

from handscore.combinatorics.arrays import Bytes, Words, frozen
from handscore.combinatorics.combinations import choices
from handscore.kernels.equity.sampling import MAX_DECK, cards_at
from handscore.kernels.equity.showdown import SHARE, TIE, WEIGHT, WIN, Lookups, Sums, Workspace
from handscore.kernels.evaluate.row_checks import to_faces
from handscore.kernels.evaluate.strengths import rank_block
from handscore.kernels.simd.blocks import BLOCK, aligned
from handscore.kernels.simd.compiling import inline, kernel, signed, step, unsigned
from handscore.kernels.simd.lanes import WIDTH, lanes8, lanes16, load, store, total, where

# The lower and the higher card of every pair. The pairs under any card come first.
_PAIRS = frozen(np.resize(next(choices(MAX_DECK, 2)), (2 * BLOCK, 2)).T.copy())
_ROWS = np.arange(BLOCK, dtype=np.uint16)
_UNBEATEN = 65535  # Over every strength.


class FlopSpace(NamedTuple):
    """The known hand's strengths."""

    by_pair: Words  # With each pair on the board.
    by_card: Words  # With a card, and the lower or the higher card of each pair in the block.


def new_flop_space() -> FlopSpace:
    return FlopSpace(aligned((2 * BLOCK,), np.uint16), aligned((MAX_DECK, 2, BLOCK), np.uint16))


@inline
def _pairs_under(card: int) -> int:
    return card * (card - 1) // 2


@step
def _lay_pairs(deck: Bytes, start: int, cards: Bytes) -> None:
    for side in range(2):
        for row in range(0, BLOCK, WIDTH):
            store(cards, side * BLOCK + row, cards_at(deck, load(_PAIRS[side], start + row)))


@inline
def _rank(lookups: Lookups, seat: int, rows: int, space: Workspace, out: Words) -> None:
    to_faces(lookups.deal, space.block.cards)
    rank_block(lookups.high, seat, space.block, -(-rows // WIDTH) * WIDTH, out)


@step
def _list_by_card(size: int, start: int, known: FlopSpace) -> None:
    for card in range(size):
        with_card = known.by_pair[_pairs_under(card) :]
        for side in range(2):
            others, found = _PAIRS[side][start:], known.by_card[card, side]
            for row in range(unsigned(max(0, min(_pairs_under(card) - start, BLOCK)))):
                found[row] = with_card[others[row]]


@inline
def _compare(
    known: FlopSpace, start: int, third: int, fourth: int, rows: int, theirs: Words
) -> tuple[int, int]:
    """The known hand's wins and ties, in the sets that these two cards make with the pairs."""
    wins = ties = lanes16(0)
    on_top = lanes16(known.by_pair[_pairs_under(fourth) + third])
    for row in range(0, rows, WIDTH):
        other = where(load(_ROWS, row) < rows, load(theirs, row), _UNBEATEN)
        for own in (
            load(known.by_pair, start + row),
            load(known.by_card[third], row),
            load(known.by_card[third], BLOCK + row),
            load(known.by_card[fourth], row),
            load(known.by_card[fourth], BLOCK + row),
            on_top,
        ):
            wins += lanes16(own > other)
            ties += lanes16(own == other)
    return total(wins), total(ties)


@kernel
def play_flop(
    deck: Bytes,
    size: int,
    seat: int,
    column: int,
    known: FlopSpace,
    lookups: Lookups,
    space: Workspace,
    sums: Sums,
) -> None:
    """The random hand has this seat, and two columns from this one. The block holds the rest."""
    cards, theirs, pairs = space.block.cards, space.high[seat], _pairs_under(size)
    for start in range(0, pairs, BLOCK):
        _lay_pairs(deck, start, cards)
        _rank(lookups, 1 - seat, signed(BLOCK), space, known.by_pair[start:])
    wins = ties = 0
    for start in range(0, _pairs_under(size - 2), BLOCK):
        _lay_pairs(deck, start, cards)
        _list_by_card(size, start, known)
        for third in range(size):
            rows = min(_pairs_under(third) - start, BLOCK)
            for fourth in range(third + 1, size if rows > 0 else 0):
                hand = lanes8(deck[third >> 4, third & 15]), lanes8(deck[fourth >> 4, fourth & 15])
                for row in range(0, rows, WIDTH):
                    store(cards, column * BLOCK + row, hand[0])
                    store(cards, (column + 1) * BLOCK + row, hand[1])
                _rank(lookups, seat, rows, space, theirs)
                won, tied = _compare(known, start, third, fourth, rows, theirs)
                wins, ties = wins + won, ties + tied
    deals = pairs * _pairs_under(size - 2)
    for place, won in ((1 - seat, wins), (seat, deals - wins - ties)):
        own = sums.seats[place]
        own[WEIGHT], own[SHARE], own[WIN], own[TIE] = deals, won + ties / 2, won, ties
