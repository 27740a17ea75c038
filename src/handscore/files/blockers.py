"""The rows whose cards leave an opponent's range no combo."""

import numpy as np

from handscore.cards import NO_CARD
from handscore.combinatorics.arrays import Bytes, Indices
from handscore.combinatorics.masks import masks_of
from handscore.ranges.patterns import rows_of
from handscore.ranges.range import Range, combos_in

_AT_ONCE = 1 << 20  # Pairs of a row and a combo: 8 MB of masks.


def blocking_rows(cards: Bytes, against: Range) -> Indices:
    """Most rows leave one of the first few combos, so the later ones meet few rows."""
    game = against.game
    combos = combos_in(game, against)
    if combos.everything:
        return np.empty(0, np.intp)
    rows, masks = np.arange(len(cards)), masks_of(cards)
    untried = masks_of(rows_of(combos.keys, combos.size))
    while len(rows) and len(untried):
        tried, untried = np.split(untried, [max(1, _AT_ONCE // len(rows))])
        rows = rows[(masks[rows, None] & tried != 0).all(axis=1)]
    if max(game.copies.values()) > 1:  # Holding a card may leave another copy.
        rows = rows[[not against.without(row[row != NO_CARD].tolist()) for row in cards[rows]]]
    return rows
