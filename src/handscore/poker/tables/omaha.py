"""Looking up the hands of games in which exactly two hole cards play."""

from collections.abc import Callable, Sequence
from itertools import combinations, combinations_with_replacement
from operator import itemgetter
from typing import Any, TypeAlias

from handscore.memo import Memo
from handscore.poker.game import Game
from handscore.poker.tables.keys import (
    CARD_BITS,
    FLAGGED_SUITS,
    SUIT_FLAGS,
    SYMBOL_COUNTS,
    UNITS,
    symbol_of,
    symbols_in,
)
from handscore.poker.tables.multisets import Multisets
from handscore.poker.tables.rankers import Keys, Ranker, counts_in

Row: TypeAlias = tuple[int, ...]


class OmahaRanker(Ranker):
    """A board has a row of strengths: its best hand with each pair of hole cards."""

    def __init__(self, game: Game, half: int) -> None:
        super().__init__(game, half)
        self.from_board = self.order.ranking.size - 2
        self.own_start, self.shared_start = self.start_for(2), self.start_for(self.from_board)
        symbols = sorted({symbol_of(game, card) for card in game.copies})
        self.pairs = {pair: at for at, pair in enumerate(combinations_with_replacement(symbols, 2))}
        self.pickers = Memo(self._picker)
        self.unsuited_rows, self.suited_rows = self._rows(self.unsuited), self._rows(self.suited)

    def read_and_rank(self, cards: Sequence[Any], held: int) -> int | None:
        if held != 4 or len(cards) != 9 or (4, 5) not in self.sizes:
            return super().read_and_rank(cards, held)
        a, b, c, d, e, f, g, h, i = cards  # Omaha itself is written out, as hold'em is.
        key = self.by_text if type(a) is str else self.keys_like(cards)
        hole = key[a] + key[b] + key[c] + key[d] + self.own_start
        board = key[e] + key[f] + key[g] + key[h] + key[i] + self.shared_start
        if ((hole + board) >> CARD_BITS).bit_count() != 9:
            return None
        if hole & board & SUIT_FLAGS:
            return self.strength((key[a], key[b], key[c], key[d]), [key[x] for x in cards[4:]])
        row = self.unsuited_rows[board & SYMBOL_COUNTS]
        return max(self.pickers[hole & SYMBOL_COUNTS](row))

    def strength(self, own: Keys, shared: Keys) -> int:
        hole, board = sum(own, self.own_start), sum(shared, self.shared_start)
        row = self.unsuited_rows[board & SYMBOL_COUNTS]
        best = max(self.pickers[hole & SYMBOL_COUNTS](row))
        if not (flags := hole & board & SUIT_FLAGS):
            return best
        if self.is_low:
            return self.best_choice(own, shared)
        for suit in FLAGGED_SUITS[flags]:
            row = self.suited_rows[counts_in(suit, shared)]
            best = max(best, *self.pickers[counts_in(suit, own)](row))
        return best

    def _picker(self, counts: int) -> Callable[[Row], Row]:
        """What picks the entries of some hole cards' pairs from a row."""
        first, *others = {self.pairs[pair] for pair in combinations(symbols_in(counts), 2)}
        return itemgetter(first, *others or [first])  # One place alone would give no tuple.

    def _rows(self, table: Multisets) -> Memo[int, Row]:
        def row_of(counts: int) -> Row:
            units = [UNITS[symbol] for symbol in symbols_in(counts)]
            if len(units) == self.from_board:
                return tuple(table[counts + UNITS[a] + UNITS[b]] for a, b in self.pairs)
            first, *others = (rows[counts - unit] for unit in set(units))
            return tuple(map(max, first, *others)) if others else first

        rows = Memo(row_of)
        return rows
