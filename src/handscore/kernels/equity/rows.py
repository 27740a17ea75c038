"""The equity of each row's hand against hands dealt at random."""

from typing import NamedTuple

import numpy as np

from handscore.combinatorics.arrays import Bytes, Floats, Integers
from handscore.kernels.equity.random_numbers import bits
from handscore.kernels.equity.sampling import cards_at, deal_unknown
from handscore.kernels.equity.showdown import (
    SHARE,
    SHARE_SQUARED,
    Lookups,
    Sums,
    Workspace,
    show_down,
)
from handscore.kernels.simd.blocks import BLOCK
from handscore.kernels.simd.compiling import inline, kernel, signed, switch
from handscore.kernels.simd.lanes import WIDTH, lanes8, load, store


class RowDealer(NamedTuple):
    """How to deal around rows that each have as many known cards."""

    key: np.uint64
    copies: Integers
    known: Integers  # The columns of a row's cards. Any cards past those are dead.
    unknown: Integers
    every_deal: Bytes  # By column, places in what is left of the deck. With none, it samples.
    trials: int
    stderr: float


@inline
def _lay_row(rows: RowDealer, row: Bytes, deck: Bytes, cards: Bytes) -> tuple[np.uint64, int]:
    """Put a row in the block and the other cards in the deck. Gives its key, and their number."""
    key, size = rows.key, 0
    for place, column in enumerate(rows.known):
        card = row[place]
        key = bits(key, card)
        for start in range(0, BLOCK, WIDTH):
            store(cards, column * BLOCK + start, lanes8(card))
    for card, copies in enumerate(rows.copies):
        for held in row:
            copies -= held == card
        for _ in range(copies):
            deck[size >> 4, size & 15], size = card, size + 1
    return key, size


@inline
def _lay_deals(rows: RowDealer, first: int, deck: Bytes, cards: Bytes) -> None:
    for turn, column in enumerate(rows.unknown):
        for row in range(0, BLOCK, WIDTH):
            places = load(rows.every_deal[turn], first + row)
            store(cards, column * BLOCK + row, cards_at(deck, places))


@kernel
def play_rows(
    rows: RowDealer,
    lookups: Lookups,
    known: Bytes,
    deck: Bytes,
    space: Workspace,
    sums: Sums,
    out: Floats,
) -> None:
    """A row's deals are keyed by its cards, so its place among the rows does not matter."""
    cards, own = space.block.cards, sums.seats[0]
    for number, row in enumerate(known):
        key, size = _lay_row(rows, row, deck, cards)
        own[:] = played = 0
        while played < rows.trials:
            if rows.every_deal.shape[1] > 0:
                _lay_deals(rows, played, deck, cards)
            else:
                deal_unknown(deck, size, rows.unknown, signed(0), bits(key, played), cards)
            count = min(BLOCK, rows.trials - played)
            show_down(lookups, space, count, switch(False), sums)
            played += count
            spread = own[SHARE_SQUARED] - own[SHARE] ** 2 / played
            if spread + 0.25 <= (rows.stderr * played) ** 2:
                break
        out[number] = own[SHARE] / played
