"""Counting final badugi hands without listing them.

Ranks are taken from the lowest up. A rank plays if it and the lower ones that play can each have a
suit of their own, and choosing so always ends in the hand's best badugi.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import combinations
from typing import TypeAlias

from handscore.cards import Card, suit_index
from handscore.draw.shapes import Ways, counts_of, symbol_ways
from handscore.poker.game import Game

Suits: TypeAlias = frozenset[int]
Seatings: TypeAlias = frozenset[Suits]  # Each set of suits that the ranks that play could take.
Hands: TypeAlias = dict[tuple[int, Seatings], Ways]  # By the cards still to draw, and the seatings.


def final_badugis(
    game: Game, unseen: Mapping[Card, int], kept: Sequence[Card], drawn: int
) -> Counter[int]:
    """The ways to end with each count of the symbols that play, wild cards included."""
    order, wilds = game.orders[0], game.wild_cards
    start = counts_of(game, [card for card in kept if card in wilds])
    drawn_wilds = symbol_ways(game, {c: n for c, n in unseen.items() if c in wilds}, drawn)
    hands: Hands = {
        (drawn - number, frozenset([Suits()])): {start + c: ways for c, ways in by_counts.items()}
        for number, by_counts in enumerate(drawn_wilds)
    }
    for rank in reversed(order.ranks):
        if cards := [c for c in game.copies if c not in wilds and order.rank_of[c] == rank]:
            held = [card for card in cards if card in kept]
            left = [card for card in cards for _ in range(unseen.get(card, 0))]
            hands = _with_rank(hands, counts_of(game, cards[:1]), _draws(held, left, drawn))
    found: Counter[int] = Counter()
    for (to_draw, _), by_counts in hands.items():
        if not to_draw:
            found.update(by_counts)
    return found


def _draws(held: Sequence[Card], left: Sequence[Card], most: int) -> Counter[tuple[int, Suits]]:
    """The ways to draw cards of one rank, by their number and the suits that are then held."""
    return Counter(
        (number, _suits([*held, *cards]))
        for number in range(most + 1)
        for cards in combinations(left, number)
    )


def _suits(cards: Iterable[Card]) -> Suits:
    return Suits(map(suit_index, cards))


def _with_rank(hands: Hands, unit: int, draws: Mapping[tuple[int, Suits], int]) -> Hands:
    after: Hands = {}
    for (to_draw, seatings), by_counts in hands.items():
        for (number, suits), choices in draws.items():
            if number <= to_draw:
                longer = _seated(seatings, suits)
                added = unit if longer else 0
                found = after.setdefault((to_draw - number, longer or seatings), {})
                for counts, ways in by_counts.items():
                    found[counts + added] = found.get(counts + added, 0) + ways * choices
    return after


@cache
def _seated(seatings: Seatings, suits: Suits) -> Seatings:
    """The seatings with one more rank, which is held in some suits. None if it cannot play."""
    return frozenset(taken | {suit} for taken in seatings for suit in suits - taken)
