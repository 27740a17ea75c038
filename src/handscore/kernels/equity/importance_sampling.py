"""Importance sampling: dealing to one seat after another, for any deck and crowded ranges.

Starting again on every clash could take for ever. Here a seat draws several combos and keeps one
that fits. That makes some deals too likely, and each deal's importance weight corrects for it.
"""

from typing import NamedTuple

import numpy as np

from handscore.combinatorics.arrays import Bytes, Floats, Integers
from handscore.kernels.equity.random_numbers import bits
from handscore.kernels.equity.sampling import AliasTables, draw_combo
from handscore.kernels.equity.showdown import Workspace
from handscore.kernels.simd.blocks import BLOCK
from handscore.kernels.simd.compiling import inline, step

DRAWS = 32  # For each seat. The share that fits estimates the room, so more give evener weights.

_HALF, _LOW_HALF = np.uint64(32), np.uint64(0xFFFFFFFF)


class ImportanceSampler(NamedTuple):
    key: np.uint64
    ranges: AliasTables
    importance: Floats  # Each combo's weight, over its chance to be drawn.
    copies: Integers  # Of each card in the deck.
    deck: Bytes
    copy: Integers  # For each place in the deck, how many of that card come before it.
    columns: Integers
    used: Integers  # Working space: the copies dealt of each card.


@inline
def _take_combo(
    dealer: ImportanceSampler, seat: int, gone: np.uint64, key: np.uint64
) -> tuple[int, float]:
    """A combo that fits, and the share of the draws that do."""
    start, end = dealer.ranges.starts[seat], dealer.ranges.starts[seat + 1]
    kept, fits = np.uint64(start), 0
    draws = DRAWS if gone != 0 else 1
    for draw in range(draws):
        combo = draw_combo(dealer.ranges, start, end, bits(key, draw))
        fit = dealer.ranges.masks[combo] & gone == 0
        kept, fits = kept ^ (kept ^ combo) & -np.uint64(fit), fits + fit
    return int(kept), fits / draws


@inline
def _take_card(dealer: ImportanceSampler, key: np.uint64) -> int:
    """A card that is still in the deck, where the first copies stand for those dealt."""
    size, draw = np.uint64(len(dealer.deck)), 0
    while True:
        product = (bits(key, draw) & _LOW_HALF) * size
        place, rest = product >> _HALF, product & _LOW_HALF
        fair = rest >= size or rest >= (_LOW_HALF + np.uint64(1)) % size
        if fair and dealer.copy[place] >= dealer.used[dealer.deck[place]]:
            return int(dealer.deck[place])
        draw += 1


@step
def sample_by_importance(dealer: ImportanceSampler, start: int, space: Workspace) -> None:
    ranges, used, cards = dealer.ranges, dealer.used, space.block.cards
    for row in range(BLOCK):
        key, weight, gone, turn = bits(dealer.key, start + row), 1.0, np.uint64(0), 0
        for card in range(len(used)):
            used[card] = 0
        for seat in ranges.seats:
            combo, fits = _take_combo(dealer, seat, gone, bits(key, turn))
            weight *= fits * dealer.importance[combo]
            space.picks[seat, row] = combo
            for place in range(ranges.sizes[seat]):
                card = cards[dealer.columns[turn], row] = ranges.cards[place, combo]
                weight *= max(0, dealer.copies[card] - used[card]) / dealer.copies[card]
                used[card], turn = used[card] + 1, turn + 1
                gone |= np.uint64(used[card] >= dealer.copies[card]) << np.uint64(card)
        while turn < len(dealer.columns):
            card = cards[dealer.columns[turn], row] = _take_card(dealer, bits(key, turn))
            used[card], turn = used[card] + 1, turn + 1
        space.weights[row] = weight
