"""Notices about rows that are said to be one deal, but cannot be."""

from collections import Counter

import numpy as np
import polars as pl

from handscore.batch.hands import Hands
from handscore.cards import DECK
from handscore.combinatorics.masks import mask_of, masks_of
from handscore.errors import Place, keyword
from handscore.files.run_log import RunLog
from handscore.poker.game import Game
from handscore.wording import counted, quote

HOLE_MASK, BOARD_MASK = "hole_mask", "board_mask"
DEAL_JOINT = "\0"  # It stands between the cells of a deal that several columns identify.

_NO_JOKERS = np.uint64(mask_of(DECK))  # Even one deck may have several jokers.
_CARDS_HELD = pl.col(HOLE_MASK).bitwise_count_ones().sum()
_DIFFERENT_CARDS = pl.col(HOLE_MASK).bitwise_or().bitwise_count_ones()
# What two rows of one real deal cannot do.
_DOUBTS = {
    "hold the same card": _CARDS_HELD > _DIFFERENT_CARDS,
    "have different boards": pl.col(BOARD_MASK).min() != pl.col(BOARD_MASK).max(),
}


def card_masks(hands: Hands, game: Game, *, has_board: bool) -> list[pl.Series]:
    """The cards that no other row of a deal can hold, and those that all must share."""
    may_include_board = not game.hole and not has_board
    if game.decks > 1 or may_include_board:
        holes = np.zeros(len(hands), np.uint64)
    else:
        holes = masks_of(hands.holes)
    boards = masks_of(hands.boards)
    return [pl.Series(HOLE_MASK, holes & _NO_JOKERS), pl.Series(BOARD_MASK, boards & _NO_JOKERS)]


class DoubtfulDeals:
    """Counts the deals that raise each doubt, and remembers the first."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._first: dict[str, tuple[int, str]] = {}  # Its first row, and the deal.

    def check(self, seats: pl.DataFrame) -> None:
        """Check whole deals, given the `deal`, the `row` and the card masks of each hand."""
        deals = seats.group_by("deal").agg(pl.col("row").min(), **_DOUBTS)
        for doubt in _DOUBTS:
            found = deals.filter(doubt)
            if found.height:
                first = found.select("row", "deal").sort("row").row(0)
                self._counts[doubt] += found.height
                self._first[doubt] = min(first, self._first.get(doubt, first))

    def report(self, origin: Place, log: RunLog) -> None:
        for doubt in _DOUBTS:
            if count := self._counts[doubt]:
                _, deal = self._first[doubt]
                log.note(
                    f"{origin}: two rows {doubt} in {counted(count, 'deal')}, first in "
                    f"{quote(deal.replace(DEAL_JOINT, ' '))}. Check the cards, and that "
                    + keyword("deal")
                    + " tells deals apart."
                )
