"""Sets of cards as masks, with one bit per card code."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from handscore.cards import JOKER, NO_CARD
from handscore.combinatorics.arrays import Bytes, Indices, Integers, Masks

CLUBS = 0x1111111111111  # Shift it left by a suit's index for the cards of that suit.

# By card code. Padding has no bit.
_AT_ONCE = 1 << 20  # Pairs of a row and a combo: 8 MB of masks.
_BITS = np.array([1 << code if code <= JOKER else 0 for code in range(NO_CARD + 1)], np.uint64)


def mask_of(cards: Iterable[int]) -> int:
    return sum({1 << int(card) for card in cards})


def masks_of(rows: Bytes) -> Masks:
    """The mask of each row of cards."""
    masks = np.zeros(len(rows), np.uint64)
    for cards in rows.T:
        masks |= _BITS[cards]
    return masks


def blocking_all(seen: Masks, combos: Masks) -> Indices:
    """The rows whose cards leave none of the combos.

    Most rows leave one of the first few combos, so the later ones meet few rows.
    """
    rows, untried = np.arange(len(seen)), combos
    while len(rows) and len(untried):
        tried, untried = np.split(untried, [max(1, _AT_ONCE // len(rows))])
        rows = rows[(seen[rows, None] & tried != 0).all(axis=1)]
    return rows


def ranks_in_suit(masks: Any, suit: int) -> Any:
    """The cards of one suit as if they were clubs, so that suits can be compared."""
    return masks >> suit & CLUBS


def matchups(ranges: list[Masks]) -> tuple[list[Integers], Masks]:
    """Each range's combo in every choice with no clash, and the cards that the choice takes."""
    picks: list[Integers] = []
    taken = np.zeros(1, np.uint64)
    for masks in ranges:
        earlier, own = np.nonzero(taken[:, None] & masks == 0)
        picks, taken = [*(combos[earlier] for combos in picks), own], taken[earlier] | masks[own]
    return picks, taken
