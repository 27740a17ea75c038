"""The count of many hands."""

from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from handscore.batch.checks import bad_rows
from handscore.batch.encoding import as_codes, row_place
from handscore.batch.rows import NO_BOARD, each_chunk, like_rows
from handscore.cards import DECK, check_one_deck, parse_cards
from handscore.combinatorics.arrays import Bytes
from handscore.kernels.evaluate.points import count_rows
from handscore.kernels.evaluate.row_checks import deal_rules
from handscore.kernels.simd.blocks import new_block
from handscore.poker.game import Game

_ONE_DECK = Game()


def count_many(hands: object, *, threads: int | None = None) -> NDArray[np.int32]:
    """Count the runs, pairs and kinds of many hands. The totals are the same as `count` gives.

    Args:
        hands: One hand per row, in any form that `evaluate_many` takes.
        threads: How many threads to use. The default is one per core.

    Returns:
        An `int32` array.

    Raises:
        InputError: For the first bad row. Every card is checked.

    Examples:
        >>> count_many(["9H 10D JD 10C", "KS KC"]).tolist()
        [8, 2]
    """
    codes = as_codes(hands)
    points, deal = np.empty(len(codes), np.int32), deal_rules(_ONE_DECK)

    def count(chunk: slice, own: Bytes, _: Bytes) -> None:
        for rows, cards, _ in like_rows(own, NO_BOARD, len(DECK)):
            width, found = cards.shape[1], points[chunk][rows]
            if width > len(DECK) or not count_rows(deal, cards, NO_BOARD, new_block(width), found):
                _refuse(own, chunk.start)
            if not isinstance(rows, slice):
                points[chunk][rows] = found

    each_chunk(count, codes, NO_BOARD, threads)
    return points


def _refuse(hands: Bytes, first: int) -> NoReturn:
    row = int(bad_rows(_ONE_DECK, hands)[0])
    with row_place(first + row):
        check_one_deck(parse_cards(hands[row].tolist()))
    raise AssertionError("The kernel refused a hand that one deck can deal.")
