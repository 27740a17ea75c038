"""Made hands: what the hole cards add to the board. The names follow PioSOLVER's."""

from collections.abc import Sequence

from handscore.cards.codes import ACE
from handscore.poker.game import Game
from handscore.poker.hand_classes import HandClass
from handscore.poker.ranking import (
    FLUSH,
    FOUR,
    FULL_HOUSE,
    HIGH_CARD,
    PAIR,
    STRAIGHT,
    STRAIGHT_FLUSH,
    THREE,
    TWO_PAIR,
)

NOTHING, KING_HIGH, ACE_HIGH = "nothing", "king high", "ace high"
LOW_PAIR, THIRD_PAIR, SECOND_PAIR = "low pair", "third pair", "second pair"
UNDERPAIR, TOP_PAIR, OVERPAIR = "underpair", "top pair", "overpair"
TRIPS, SET = "trips", "set"

BY_CATEGORY: dict[str, tuple[str, ...]] = {
    HIGH_CARD: (NOTHING, KING_HIGH, ACE_HIGH),
    PAIR: (LOW_PAIR, THIRD_PAIR, SECOND_PAIR, UNDERPAIR, TOP_PAIR, OVERPAIR),
    TWO_PAIR: (TWO_PAIR,),
    THREE: (TRIPS, SET),
    **{name: (name,) for name in (STRAIGHT, FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH)},
}

# Users store a label's place here, so none may move.
MADE_HANDS = tuple(label for labels in BY_CATEGORY.values() for label in labels)
"""The labels of made hands, from worst to best in hold'em."""

# By how many of the board's different ranks are above the pair. Any lower pair is a low pair.
WITH_THE_BOARD = {0: TOP_PAIR, 1: SECOND_PAIR, 2: THIRD_PAIR}
IN_THE_POCKET = {0: OVERPAIR, 1: UNDERPAIR, 2: THIRD_PAIR}


def made_hands_of(game: Game) -> tuple[str, ...]:
    """The labels from worst to best in a game's own order."""
    return tuple(label for name in game.categories for label in BY_CATEGORY.get(name, ()))


def made_hand(
    best: HandClass, hole: Sequence[int], board: Sequence[int], *, is_shared: bool
) -> str:
    """The label of a best hand, from the ranks of the hole cards and of the board.

    `is_shared` says that the board alone makes a hand as good.
    """
    category, ranks = best
    if category == HIGH_CARD:
        return _high_card(hole)
    if category == PAIR:
        return _pair(ranks[:1], hole, board)
    if category == TWO_PAIR:
        return TWO_PAIR if len(set(board)) == len(board) else _pair(ranks[:4:2], hole, board)
    if category == THREE:
        return {1: SET, 2: TRIPS}.get(board.count(ranks[0])) or _high_card(hole)
    if is_shared:
        return NOTHING
    return _high_card(hole) if category == FOUR and board.count(ranks[0]) == 4 else category


def _pair(pairs: Sequence[int], hole: Sequence[int], board: Sequence[int]) -> str:
    """The label of the highest pair that the board does not make by itself."""
    for rank in pairs:
        if board.count(rank) < 2:
            above = len({other for other in board if other > rank})
            return (WITH_THE_BOARD if rank in board else IN_THE_POCKET).get(above, LOW_PAIR)
    return _high_card(hole)


def _high_card(hole: Sequence[int]) -> str:
    return ACE_HIGH if ACE in hole else KING_HIGH if ACE - 1 in hole else NOTHING
