"""One hand's labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from handscore.cards import DECK, Card, HandLike
from handscore.cards.plain_data import field_data
from handscore.memo import Memo
from handscore.poker.checks import BOARD, HAND, are_different, check_deck, read_board, read_hole
from handscore.poker.game import Game
from handscore.poker.labels import draws
from handscore.poker.labels.made_hands import made_hand
from handscore.poker.labels.rules import RIVER, LabelRules, check_flop, label_rules
from handscore.poker.tables import RANKERS
from handscore.wording import listing, sentence

_RANKS = [card.rank for card in DECK]
_PHRASES = {draws.OVERCARDS: "two overcards", draws.OPEN_ENDED: "an open-ended straight draw"}


@dataclass(frozen=True)
class Classification:
    """A hand as players name it. It prints as "Top pair with a flush draw".

    Attributes:
        made: What the hole cards add to the board: one of `MADE_HANDS`.
        draws: Each of `DRAWS` that the hand has, in that order. On the river there are none.
        straight_outs: How many unseen cards would complete its straight draw.
    """

    made: str
    draws: tuple[str, ...]
    straight_outs: int

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain data."""
        return field_data(self)

    def __str__(self) -> str:
        return sentence(f"{self.made} with {draws_text(self.draws)}" if self.draws else self.made)


def draws_text(names: Sequence[str]) -> str:
    """Draws in a sentence, best first, without those that the others imply."""
    implied = {draws.COMBO_DRAW, draws.FLUSH_DRAW if draws.NUT_FLUSH_DRAW in names else ""}
    return listing([_PHRASES.get(n, f"a {n}") for n in reversed(names) if n not in implied])


# There are few different results, and making one is slow.
_SHARED: Memo[tuple[Any, ...], Classification] = Memo(lambda fields: Classification(*fields))


def classify(hand: HandLike, board: HandLike, *, game: str | Game = "holdem") -> Classification:
    """Name a hand as players do: its made hand, and its draws.

    Args:
        hand: The hole cards.
        board: The flop, with any turn and river.
        game: Hold'em, a short deck or an Omaha, or its name. In a split game, labels are for high.

    Raises:
        InputError: If the game has no labels, or could not have dealt these cards.

    Examples:
        >>> print(classify("Ah Qh", "Qd 7h 2h"))
        Top pair with a nut flush draw
    """
    rules = label_rules(game)
    hole, shared = read_hole(rules.game, hand), read_board(rules.game, board)
    check_flop(shared)
    if not are_different(rules.game, hole, shared):
        check_deck(rules.game, {HAND: hole, BOARD: shared})
    return classify_checked(rules, hole, shared)


def classify_checked(
    rules: LabelRules, hole: Sequence[Card], board: Sequence[Card]
) -> Classification:
    """`classify`, for cards that are checked already."""
    ranker = RANKERS[rules.game][0]
    strength = ranker.look_up(hole, board)
    best = ranker.order.classes[strength - 1]
    can_play_the_board = len(board) == RIVER and not rules.is_omaha
    is_shared = can_play_the_board and ranker.hand_strength(ranker.keys_of(board)) == strength
    own, shared = [_RANKS[card] for card in hole], [_RANKS[card] for card in board]
    made = made_hand(best, own, shared, is_shared=is_shared)
    return _SHARED[(made, *draws.draws_of(rules, best.category, hole, board))]
