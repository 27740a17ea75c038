"""Additive keys, which find a hand's total without listing its combinations.

A hand's key is the sum of its cards' keys. The low bits are a mask of the cards, and those above
count the cards of each rank. The points of some ranks are asked of the plain rules once, and kept.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from handscore.cards import CARDS, DECK, JOKER, Card, rank_index, suit_index
from handscore.counting.score import Item
from handscore.memo import Memo

Rule = Callable[[Sequence[Card]], Iterable[Item]]

MASK_BITS = len(DECK)
MASK = (1 << MASK_BITS) - 1
_COUNT_BITS = 3
_MOST_KEPT = 100_000  # About 8 MB. The hands of up to seven cards have 76,155 sets of ranks.

# A joker adds no bit to the mask and a repeat carries, so either leaves fewer bits than cards.
CARD_KEYS = tuple(
    0 if card == JOKER else 1 << card | 1 << MASK_BITS + _COUNT_BITS * rank_index(card)
    for card in CARDS
)
# By card, the mask of the cards of the other three suits.
OTHER_SUITS = tuple(
    sum(1 << other for other in DECK if suit_index(other) != suit_index(card)) for card in CARDS
)


def key_of(cards: Iterable[Card]) -> int:
    key = 0
    for card in cards:
        key += CARD_KEYS[card]
    return key


def points_by_ranks(*rules: Rule) -> Memo[int, int]:
    """The points under rules that ignore suits, by `key >> MASK_BITS`."""

    def points(counts: int) -> int:
        cards = _cards_with(counts)
        return sum(item.points for item in chain.from_iterable(rule(cards) for rule in rules))

    return Memo(points, _MOST_KEPT)


def _cards_with(counts: int) -> list[Card]:
    """Some hand that has these counts of each rank."""
    cards: list[Card] = []
    for clubs in range(0, len(DECK), 4):
        counts, held = divmod(counts, 1 << _COUNT_BITS)
        cards += DECK[clubs : clubs + held]
    return cards
