"""What the other players throw to the crib.

A throw's weight is an integer, proportional to the chance that a player who holds those cards
throws them. The weight of a whole crib is the product of its throws' weights. Integers keep every
sum exact, so that equally good discards tie.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations
from operator import mul
from typing import Any, NamedTuple, TypeAlias

from handscore.cards import Card, rank_index, suit_index
from handscore.cribbage.tables import KEY_BASE, KEYS, RANKS, stored

ThrowWeights: TypeAlias = Sequence[int]
# The total weight of the deals that have certain ranks, by the key of those ranks.
Deals: TypeAlias = dict[int, int]

EVEN: ThrowWeights = (1,) * len(RANKS)


class PairThrow(NamedTuple):
    """The two cards of one opponent.

    Their weight is `weights[high][low]` by rank if they are suited, and else `weights[low][high]`.
    """

    weights: Sequence[ThrowWeights]

    def weight(self, cards: Sequence[Card], starters: set[Card]) -> int:
        """The weight of all ways to throw from the cards and then turn one of the starters."""
        return sum(
            weight * (len(starters) - (low in starters) - (high in starters))
            for low, high, weight in self._pairs(cards)
        )

    def deals(self, cards: Sequence[Card]) -> Deals:
        """The ranks of the throw and the starter."""
        thrown: Deals = defaultdict(int)
        for low, high, weight in self._pairs(cards):
            thrown[KEYS[rank_index(low)] + KEYS[rank_index(high)]] += weight
        return _one_more(thrown, cards, EVEN)

    def _pairs(self, cards: Sequence[Card]) -> list[tuple[Card, Card, int]]:
        pairs = []
        indexed = [(card, rank_index(card), suit_index(card)) for card in cards]
        for (low, low_rank, low_suit), (high, high_rank, high_suit) in combinations(indexed, 2):
            if low_suit == high_suit:
                pairs.append((low, high, self.weights[high_rank][low_rank]))
            else:
                pairs.append((low, high, self.weights[low_rank][high_rank]))
        return pairs


class SingleThrows(NamedTuple):
    """Three cards, each from a different player or from the deck, with weights by rank."""

    weights: Sequence[ThrowWeights]

    def weight(self, cards: Sequence[Card], starters: set[Card]) -> int:
        """The weight of all ways to throw from the cards and then turn one of the starters."""
        throws = [[weights[rank_index(card)] for card in cards] for weights in self.weights]
        elsewhere = len(starters.difference(cards)) * all_different(throws)
        return elsewhere + all_different([*throws, [card in starters for card in cards]])

    def deals(self, cards: Sequence[Card]) -> Deals:
        """The ranks of the throws and the starter."""
        deals = {0: 1}
        for weights in (*self.weights, EVEN):
            deals = _one_more(deals, cards, weights)
        return deals


Throws: TypeAlias = PairThrow | SingleThrows


def _one_more(deals: Deals, cards: Sequence[Card], weights: ThrowWeights) -> Deals:
    """Extend each deal by one card that it has not used yet."""
    longer: Deals = defaultdict(int)
    for rank, held in Counter(rank_index(card) for card in cards).items():
        key, weight = KEYS[rank], weights[rank]
        for ranks, so_far in deals.items():
            taken = ranks // key % KEY_BASE
            if left := held - taken:
                longer[ranks + key] += so_far * left * weight
    return longer


def all_different(picks: Sequence[ThrowWeights], total: Callable[[ThrowWeights], int] = sum) -> int:
    """The total weight of the ways for each pick to take a different card, by inclusion-exclusion.

    Each pick is given as one weight per card.
    """
    first, *others = picks
    if not others:
        return total(first)
    clashes = (
        [*others[:place], tuple(map(mul, first, other)), *others[place + 1 :]]
        for place, other in enumerate(others)
    )
    apart = total(first) * all_different(others, total)
    return apart - sum(all_different(clash, total) for clash in clashes)


def others_throws(habits: Any, players: int, dealer: bool) -> Throws:
    """What the other players throw, given the dealer's and non-dealer's weights (`habits`)."""
    own, against = habits["dealer"], habits["non-dealer"]
    if players == 2:
        return PairThrow(against if dealer else own)
    if players == 3:
        return SingleThrows([against if dealer else own, against, EVEN])
    return SingleThrows([against if dealer else own, against, own])


def habits_of(opponent: str, players: int) -> Any:
    """The weights of the dealer's throws and of the non-dealer's."""
    if opponent == "skilled":
        return stored()[f"{players} players"]
    return dict.fromkeys(("dealer", "non-dealer"), [EVEN] * len(RANKS) if players == 2 else EVEN)
