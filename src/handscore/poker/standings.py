"""What the hands of one deal are worth, in the cheapest form that tells who wins."""

from collections.abc import Sequence
from typing import Any

from handscore.cards import Card
from handscore.poker.best_five import best_class
from handscore.poker.game import Game
from handscore.poker.hand_classes import HandClass
from handscore.poker.tables import RANKERS, Ranker


def standings(
    game: Game, holes: Sequence[Sequence[Card]], board: Sequence[Card]
) -> list[Sequence[Any]]:
    """For each half of the pot, each hand's standing, as `winners_of` takes them."""
    return [half_standings(ranker, holes, board) for ranker in RANKERS[game]]


def half_standings(
    ranker: Ranker, holes: Sequence[Sequence[Card]], board: Sequence[Card]
) -> Sequence[Any]:
    """Strengths if the tables serve every hand, and otherwise the plain ranker's keys."""
    for held in set(map(len, holes)):
        if (held, len(board)) not in ranker.sizes:
            return [ranker.order.standing(class_of(ranker, hole, board)) for hole in holes]
    return ranker.strengths(holes, board)


def class_of(ranker: Ranker, hole: Sequence[Card], board: Sequence[Card]) -> HandClass:
    """`best_class`, by the quickest way that can tell."""
    game, order, cards = ranker.game, ranker.order, (*hole, *board)
    if strength := ranker.look_up(hole, board):
        return order.classes[strength - 1]
    all_play = len(cards) <= order.ranking.size and not (game.must_play or order.ranking.is_badugi)
    if all_play and game.wild_cards.isdisjoint(cards):
        return order.class_of(cards)
    return best_class(game, order, hole, board)
