"""What the cards that play are worth, and the numbering of strengths."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple, TypeAlias

from handscore.cards import DECK, Card
from handscore.cards.spellings import ACE, RANK_LETTERS
from handscore.poker.ranking import (
    BADUGI,
    FLUSH,
    GROUPS,
    HIGH_CARD,
    PAIR,
    STRAIGHT,
    STRAIGHT_FLUSH,
    Ranking,
)

Key: TypeAlias = tuple[int, ...]

_CATEGORIES = {groups: category for category, groups in GROUPS.items()}
_MISSING = ACE + 1  # In a short low hand, a card that is not there is worse than any that is.


class Worth(NamedTuple):
    """A class of hand: its category, and its ranks in the order in which they are compared."""

    category: str
    ranks: tuple[int, ...]


@dataclass(frozen=True)
class Order:
    """A ranking applied to a deck. Ranks here count the ace as the ranking does: 1 or 14."""

    ranking: Ranking
    deck_ranks: str
    paired_flushes: bool
    five_of_a_kind: bool

    @cached_property
    def rank_of(self) -> dict[Card, int]:
        return {card: card.low_rank if self.ranking.ace == "low" else card.rank for card in DECK}

    @cached_property
    def ranks(self) -> tuple[int, ...]:
        """The deck's ranks, highest first."""
        clubs = (DECK[4 * RANK_LETTERS.index(letter)] for letter in self.deck_ranks)
        return tuple(sorted((self.rank_of[card] for card in clubs), reverse=True))

    @cached_property
    def straights(self) -> dict[tuple[int, ...], tuple[int, ...]]:
        """From the ranks of each straight, best first, to those ranks as they run."""
        size = self.ranking.size
        runs = [self.ranks[top : top + size] for top in range(len(self.ranks) - size + 1)]
        straights = {run: run for run in runs}
        if self.ranking.ace == "both" and ACE in self.ranks:
            straights.setdefault((ACE, *runs[-1][1:]), (*runs[-1][1:], 1))
        return straights

    def worth(self, cards: Sequence[Card]) -> Worth:
        """The class of the cards that play, none of them wild."""
        ranks = tuple(sorted([self.rank_of[card] for card in cards], reverse=True))
        return self.classify(ranks, suited=len({card % 4 for card in cards}) == 1)

    def classify(self, ranks: tuple[int, ...], *, suited: bool) -> Worth:
        """The highest category that some ranks, highest first, fit."""
        categories = self.ranking.categories
        if categories == BADUGI:
            return Worth(BADUGI[len(ranks) - 1], ranks)
        groups = sorted([n for rank in set(ranks) if (n := ranks.count(rank)) > 1], reverse=True)
        fits = {_CATEGORIES[tuple(groups)]: tuple(sorted(ranks, key=ranks.count, reverse=True))}
        if run := self.straights.get(ranks):
            fits[STRAIGHT] = run
        if suited and len(ranks) == self.ranking.size:
            fits[FLUSH] = ranks
            if run:
                fits[STRAIGHT_FLUSH] = run
        category = max(filter(categories.__contains__, fits), key=categories.index)
        return Worth(category, fits[category])

    def key(self, worth: Worth) -> Key:
        """A key that is greater for the better hand, in low games too."""
        place = self.ranking.categories.index(worth.category)
        if not self.ranking.low:
            return (place, *worth.ranks)
        if worth.category in BADUGI:
            return (place, *(-rank for rank in worth.ranks))
        grouped = sum(GROUPS.get(worth.category, ()))
        missing = (_MISSING,) * (self.ranking.size - len(worth.ranks))
        return tuple(-n for n in (place, *worth.ranks[:grouped], *missing, *worth.ranks[grouped:]))

    def qualifies(self, worth: Worth) -> bool:
        ranking, qualifier = self.ranking, self.ranking.qualifier
        if qualifier is None:
            return True
        if ranking.low:
            complete = len(worth.ranks) == ranking.size
            return complete and worth.category == HIGH_CARD and worth.ranks[0] <= qualifier
        if PAIR not in ranking.categories:
            return worth.ranks[0] >= qualifier
        return self.key(worth) >= self.key(Worth(PAIR, (qualifier,)))

    def standing(self, worth: Worth) -> Key:
        """Its key if the hand qualifies, or else the empty one, which is below all others."""
        return self.key(worth) if self.qualifies(worth) else ()

    def any_qualifies(self) -> bool:
        """Whether some hand does. Good hands are tried first, since every import asks."""
        lowest = combinations(reversed(self.ranks), self.ranking.size)
        lows = (self.classify(ranks[::-1], suited=False) for ranks in lowest)
        return any(map(self.qualifies, lows if self.ranking.low else self._classes()))

    @cached_property
    def strengths(self) -> dict[Worth, int]:
        """Every class of complete hand that qualifies, numbered from 1, worst first.

        Users store these numbers, so no change may move one.
        """
        classes = sorted(filter(self.qualifies, set(self._classes())), key=self.key)
        return {worth: strength for strength, worth in enumerate(classes, 1)}

    def _classes(self) -> Iterator[Worth]:
        size = self.ranking.size
        if self.ranking.is_badugi:
            for length in range(1, size + 1):
                yield from (
                    self.classify(r, suited=False) for r in combinations(self.ranks, length)
                )
            return
        for ranks in combinations_with_replacement(self.ranks, size):
            if self.five_of_a_kind or ranks.count(ranks[0]) < 5:
                yield self.classify(ranks, suited=False)
            if self.paired_flushes or len(set(ranks)) == size:
                yield self.classify(ranks, suited=True)


def order_of(ranking: Ranking, ranks: str, several_decks: bool, wild: bool) -> Order:
    # In a low game no wild card would choose to make five of a kind.
    return _shared(
        Order(ranking, ranks, several_decks, several_decks or (wild and not ranking.low))
    )


@lru_cache(maxsize=64)
def _shared(order: Order) -> Order:
    """The first of equal orders, so that games which rank alike number their classes once."""
    return order
