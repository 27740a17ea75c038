"""The cards that play, for a hand whose strength is known. They are the plain ranker's picks."""

from collections.abc import Sequence

from handscore.cards import Card, suit_index
from handscore.poker.best_five import Play, best_play, choices, play_of_choice
from handscore.poker.hand_classes import HandClass, HandOrder
from handscore.poker.ranking import FLUSH, STRAIGHT_FLUSH
from handscore.poker.tables.rankers import Ranker


def find_play(ranker: Ranker, strength: int, hole: Sequence[Card], board: Sequence[Card]) -> Play:
    """Each card that plays with what it plays as, in the order in which they are compared."""
    game, order, ranking = ranker.game, ranker.order, ranker.order.ranking
    hand_class, cards = order.classes[strength - 1], (*hole, *board)
    if game.must_play or ranking.low:
        cards = next(
            tuple(choice)
            for choice in choices(game, order, hole, board)
            if ranker.hand_strength(ranker.keys_of(choice)) == strength
        )
        if ranking.is_badugi or not game.wild_cards.isdisjoint(cards):
            return arranged(order, play_of_choice(game, order, cards), hand_class)
    elif not game.wild_cards.isdisjoint(cards):
        return arranged(order, best_play(game, order, hole, board), hand_class)
    if hand_class.category in (FLUSH, STRAIGHT_FLUSH):
        suits = [suit_index(card) for card in cards]
        long_suits = [suit for suit in set(suits) if suits.count(suit) >= ranking.size]
        if len(long_suits) > 1:
            return arranged(order, best_play(game, order, hole, board), hand_class)
        cards = tuple(card for card in cards if suit_index(card) == long_suits[0])
    return _first_of_each_rank(order, cards, hand_class)


def _first_of_each_rank(order: HandOrder, cards: Sequence[Card], hand_class: HandClass) -> Play:
    rank_of = order.rank_of
    ranks = [rank_of[card] for card in cards]
    play = []
    for rank in order.held_ranks(hand_class):
        place = ranks.index(rank)
        ranks[place] = 0  # Taken.
        play.append((cards[place], cards[place]))
    return play


def arranged(order: HandOrder, play: Play, hand_class: HandClass) -> Play:
    """The cards in the order of the ranks that they play as."""
    ranks = order.held_ranks(hand_class)
    return sorted(play, key=lambda pair: ranks.index(order.rank_of[pair[1]]))
