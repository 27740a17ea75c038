"""Enumeration: every deal in order, as each row of one list with each row of every other."""

from typing import NamedTuple

import numpy as np

from handscore.combinatorics.arrays import Bytes, Floats, Integers
from handscore.kernels.equity.showdown import Workspace
from handscore.kernels.simd.blocks import BLOCK
from handscore.kernels.simd.compiling import inline, step
from handscore.kernels.simd.lanes import WIDTH, lanes16, load, store


class Enumerator(NamedTuple):
    """Lists of cards that could be dealt together, laid end to end. The first varies fastest."""

    lengths: Integers
    ends: Integers  # How many columns the lists have filled, after each.
    seats: Integers  # Whose combos each list holds, or -1.
    firsts: Integers  # The number of its first combo.
    cards: Bytes  # List by list, and column by column.
    weights: Floats
    columns: Integers
    copies: Integers  # Of each card in the deck, or none if the weights allow for them.


@inline
def _lay_run(dealer: Enumerator, deal: int, row: int, run: int, space: Workspace) -> None:
    """Lay deals that differ only in the first list."""
    weight, column, card_start, weight_start = 1.0, 0, 0, 0
    first = deal % dealer.lengths[0]
    for which, length in enumerate(dealer.lengths):
        deal, entry = divmod(deal, length)
        moves = np.int64(which == 0)
        while column < dealer.ends[which]:
            source = dealer.cards[card_start + entry :]
            target = space.block.cards[dealer.columns[column]][row:]
            if moves:
                for place in range(np.uint64(run)):
                    target[place] = source[place]
            else:
                target[:run] = source[0]
            column, card_start = column + 1, card_start + length
        if dealer.seats[which] >= 0:
            picks, combo = space.picks[dealer.seats[which]][row:], dealer.firsts[which] + entry
            for place in range(run):
                picks[place] = combo + moves * place
        weight *= 1 if moves else dealer.weights[weight_start + entry]
        weight_start += length
    own, weights = dealer.weights[first:], space.weights[row:]
    for place in range(np.uint64(run)):
        weights[place] = weight * own[place]


@step
def _weigh_by_copies(copies: Integers, columns: Integers, rows: int, space: Workspace) -> None:
    """Each card can be any copy that earlier cards have left. With none left, the deal is void."""
    cards, repeats = space.block.cards, space.block.best
    for turn in range(len(columns)):
        column = cards[columns[turn]]
        for row in range(0, rows, WIDTH):
            seen = lanes16(0)
            for earlier in range(turn):
                seen += lanes16(load(cards, columns[earlier] * BLOCK + row) == load(column, row))
            store(repeats, row, seen)
        for row in range(np.uint64(rows)):
            left = copies[column[row]] - np.int64(repeats[row])
            space.weights[row] *= max(left, 0)


@step
def enumerate_deals(dealer: Enumerator, start: int, space: Workspace) -> None:
    deals, row = 1, 0
    for length in dealer.lengths:
        deals *= length
    rows = min(BLOCK, deals - start)
    while row < rows:
        run = min(rows - row, dealer.lengths[0] - (start + row) % dealer.lengths[0])
        _lay_run(dealer, start + row, row, run, space)
        row += run
    if len(dealer.copies) > 0:
        _weigh_by_copies(dealer.copies, dealer.columns, rows, space)
