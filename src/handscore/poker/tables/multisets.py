"""The strengths of multisets of symbols. The kernels' tables are filled from here too.

The plain ranker evaluates a multiset of exactly a hand's size. A larger one is worth the best of
those inside it.
"""

from collections.abc import Sequence
from functools import lru_cache

from handscore.cards import DECK, JOKER
from handscore.poker.best_five import Pool, best_from, class_of_play
from handscore.poker.hand_classes import HandOrder
from handscore.poker.tables.keys import BUG, UNITS, symbols_in


def strength_of(order: HandOrder, symbols: Sequence[int], *, suited: bool) -> int:
    """The strength of a hand's symbols, lowest first: all of one suit, or in as many as can be."""
    if symbols[-1] < BUG and not order.ranking.is_badugi:
        return order.natural_strengths[suited].get(tuple(symbols), 0)
    cards = [DECK[4 * s + (0 if suited else i % 4)] for i, s in enumerate(symbols) if s < BUG]
    bugs = 0 if order.ranking.low else symbols.count(BUG)
    naturals = sorted(cards, key=order.rank_of.__getitem__, reverse=True)
    pool = Pool(naturals, [JOKER] * (len(symbols) - len(cards) - bugs), [JOKER] * bugs)
    return order.strengths.get(class_of_play(order, best_from(order, [pool])), 0)


class Multisets(dict[int, int]):
    """Strengths by the symbol counts of up to seven cards, filled in as they are asked for."""

    def __init__(self, order: HandOrder, *, suited: bool) -> None:
        self.order, self.suited, self.size = order, suited, order.ranking.size

    def __missing__(self, counts: int) -> int:
        symbols = symbols_in(counts)
        if len(symbols) <= self.size:
            best = strength_of(self.order, symbols, suited=self.suited)
        else:
            best = 0
            for symbol in symbols:
                if (strength := self[counts - UNITS[symbol]]) > best:
                    best = strength
        self[counts] = best
        return best


@lru_cache(maxsize=64)
def multisets_of(order: HandOrder) -> tuple[Multisets, Multisets]:
    """The unsuited table and the suited one. Games with the same order share them."""
    return Multisets(order, suited=False), Multisets(order, suited=True)
