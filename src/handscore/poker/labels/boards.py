"""A board's texture."""

from collections import Counter
from collections.abc import Sequence

from handscore.cards import Card, HandLike
from handscore.poker.checks import BOARD, check_deck, read_board
from handscore.poker.game import Game
from handscore.poker.labels.rules import check_flop, label_rules, ranks_of

# By the sizes of the board's groups of one rank.
_PAIRINGS: dict[tuple[int, ...], str] = {
    (): "unpaired",
    (2,): "paired",
    (2, 2): "double-paired",
    (3,): "trips",
    (3, 2): "full house",
    (4,): "quads",
}


def texture(board: HandLike, *, game: str | Game = "holdem") -> tuple[str, ...]:
    """Describe a board: its suits, its pairs, and whether a straight is possible.

    Args:
        board: The flop, with any turn and river.
        game: A game with labels, or its name. A short deck has its own straights.

    Examples:
        >>> texture("9h 8h 7c")
        ('two-tone', 'unpaired', 'straight possible')
    """
    rules = label_rules(game)
    cards = read_board(rules.game, board)
    check_flop(cards)
    check_deck(rules.game, {BOARD: cards})
    groups = [n for _, n in Counter(card.rank for card in cards).most_common() if n > 1]
    found = _suits(cards), _PAIRINGS[tuple(groups)]
    if any((straight & ranks_of(cards)).bit_count() >= 3 for straight in rules.straights):
        return (*found, "straight possible")
    return found


def _suits(board: Sequence[Card]) -> str:
    most = max(Counter(card.suit for card in board).values())
    if most == len(board):
        return "monotone"
    return {1: "rainbow", 2: "two-tone"}.get(most, "flush possible")
