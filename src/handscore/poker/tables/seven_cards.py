"""The commonest hand of all: seven different cards, none of them wild.

Its time goes in cache misses and in Python's own steps. So it has an array in place of a dict,
keys that need only one test, and no loop.
"""

import mmap
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from handscore.cards import DECK, Card, rank_index, suit_index
from handscore.memo import Memo
from handscore.poker.game import Game
from handscore.poker.hand_classes import HandOrder
from handscore.poker.tables.keys import SYMBOL_COUNTS, UNITS
from handscore.poker.tables.rankers import PoolRanker, by_spelling, has_only_codes

# No two hands of seven ranks have the same sum of these. See scripts/seven_card_keys.py.
RANK_KEYS = (0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181)
RANK_SUM = (1 << 23) - 1

# Above that sum, a key counts each suit in four bits, and then each card in three.
_SUIT_UNITS = [1 << 23 + 4 * suit for suit in range(4)]
_CARD_UNITS = [1 << 39 + 3 * card for card in DECK]
_FIVE_SUITED = 8 * sum(_SUIT_UNITS)  # The counts start at 3.
_REPEATED = 6 * sum(_CARD_UNITS)
UNUSUAL = _FIVE_SUITED | _REPEATED
_CARDS_OF_SUIT = {8 * unit: sum(_CARD_UNITS[suit::4]) for suit, unit in enumerate(_SUIT_UNITS)}


def suits_seven_cards(game: Game, order: HandOrder) -> bool:
    """Whether at most one suit can make a flush, and that can only help."""
    ranking = order.ranking
    return not game.wild_cards and ranking.size == 5 and not (ranking.low and ranking.has_flushes)


@lru_cache(maxsize=16)
def _table_of(order: HandOrder) -> memoryview:
    """Strengths by the sum of rank keys, or 0. Only the pages that get filled take memory."""
    return memoryview(mmap.mmap(-1, 2 * (RANK_SUM + 1), access=mmap.ACCESS_COPY)).cast("H")


def _key(card: Card) -> int:
    return RANK_KEYS[rank_index(card)] + _SUIT_UNITS[suit_index(card)] + _CARD_UNITS[card]


class SevenCardRanker(PoolRanker):
    def __init__(self, game: Game, half: int) -> None:
        super().__init__(game, half)
        self.holes_in_seven = frozenset(held for held, rest in self.sizes if held + rest == 7)
        self.table = _table_of(self.order)
        self.flushes = Memo(self._flush)
        # The first card's key holds the start of the suit counts, which saves an addition.
        start = 3 * sum(_SUIT_UNITS) if self.order.ranking.has_flushes else 0
        first = {int(card): _key(card) + start for card in game.copies}
        others = {int(card): _key(card) for card in game.copies}
        self.code_keys = first, others
        self.text_keys = by_spelling(first), by_spelling(others)

    def read_and_rank(self, cards: Sequence[Any], held: int) -> int | None:
        if len(cards) != 7 or held not in self.holes_in_seven:
            return super().read_and_rank(cards, held)
        a, b, c, d, e, f, g = cards
        first, key = (
            self.text_keys if type(a) is str or not has_only_codes(cards) else self.code_keys
        )
        total = first[a] + key[b] + key[c] + key[d] + key[e] + key[f] + key[g]
        if total & UNUSUAL:
            return self.unusual_strength(total, cards)
        return self.table[total & RANK_SUM] or self.fill(total, cards)

    def unusual_strength(self, total: int, cards: Sequence[Any]) -> int | None:
        """The strength of a flush, or None if a card repeats."""
        if total & _REPEATED:
            return None
        flush = self.flushes[total & _CARDS_OF_SUIT[total & _FIVE_SUITED]]
        return max(flush, self.table[total & RANK_SUM] or self.fill(total, cards))

    def fill(self, total: int, cards: Sequence[Any]) -> int:
        counts = sum(map(self.keys_like(cards).__getitem__, cards)) & SYMBOL_COUNTS
        strength = self.table[total & RANK_SUM] = self.unsuited[counts]
        return strength

    def _flush(self, units: int) -> int:
        counts = 0
        while units:
            card = _CARD_UNITS.index(units & -units)
            counts += UNITS[rank_index(card)]
            units -= _CARD_UNITS[card]
        return self.suited[counts]
