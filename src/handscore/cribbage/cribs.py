"""The average crib, over all that the others may throw and every starter."""

from collections.abc import Sequence
from functools import cached_property

from handscore.cards import Card
from handscore.cards.spellings import SUIT_LETTERS
from handscore.cribbage.showing import JACK
from handscore.cribbage.tables import key_of, rank_points
from handscore.cribbage.throws import Throws

FLUSH = 5


class Cribs:
    """All the ways to complete a crib from the unseen cards, which must be sorted by code.

    Expectation is linear, so the points for ranks and for suits are averaged separately. That takes
    a few hundred terms, instead of tens of thousands of deals.
    """

    def __init__(self, unseen: Sequence[Card], throws: Throws) -> None:
        self.unseen, self.throws = unseen, throws
        self.deals = throws.deals(unseen)
        self.suits = {suit: [c for c in unseen if c.suit == suit] for suit in SUIT_LETTERS}

    def average(self, discard: Sequence[Card]) -> float:
        points, key = rank_points(), key_of(discard)
        total = sum(weight * points[key + ranks] for ranks, weight in self.deals.items())
        total += self._others_nobs
        jacks = [card for card in discard if card.rank == JACK and card.suit]
        total += sum(self._turning(jack.suit, self.unseen) for jack in jacks)
        if len({card.suit for card in discard}) == 1 and discard[0].suit:
            total += FLUSH * self._turning(discard[0].suit, self.suits[discard[0].suit])
        return total / sum(self.deals.values())

    def _turning(self, suit: str, thrown_from: Sequence[Card]) -> int:
        """The weight of the deals with a starter of this suit, and throws from these cards."""
        return self.throws.weight(thrown_from, set(self.suits[suit]))

    @cached_property
    def _others_nobs(self) -> int:
        """The weight of the deals in which someone else throws the jack of the starter's suit."""
        return sum(
            self._turning(jack.suit, self.unseen)
            - self._turning(jack.suit, [card for card in self.unseen if card != jack])
            for jack in self.unseen
            if jack.rank == JACK
        )
