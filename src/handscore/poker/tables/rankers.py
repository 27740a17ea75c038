"""Ways to look a hand up, and the choice among them. Each ranks one half of one game."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import combinations, combinations_with_replacement, product
from operator import itemgetter
from typing import Any, TypeAlias

from handscore.cards import Card
from handscore.cards.parse import USUAL
from handscore.memo import Memo
from handscore.poker.best_five import choices
from handscore.poker.checks import allows_board, allows_hole
from handscore.poker.game import Game, as_game
from handscore.poker.hand_classes import HandOrder
from handscore.poker.tables.keys import (
    CARD_BITS,
    FLAGGED_SUITS,
    POOL,
    SUIT_FLAGS,
    SUIT_UNITS,
    SYMBOL_COUNTS,
    UNITS,
    card_keys,
    suit_start,
    symbol_of,
    symbols_in,
)
from handscore.poker.tables.multisets import Multisets, multisets_of

Keys: TypeAlias = Sequence[int]
Row: TypeAlias = tuple[int, ...]

_CODE_TYPES = frozenset([Card, int])
_EVERY_SUIT = sum(SUIT_UNITS)


class Ranker:
    """Looks up every choice of cards that could play. It is right in any game but badugi."""

    def __init__(self, game: Game, half: int) -> None:
        order = game.orders[half]
        self.game, self.half, self.order = game, half, order
        self.by_card = card_keys(game)
        self.by_text = {t: self.by_card[card] for t, card in USUAL.items() if card in game.copies}
        self.unsuited, self.suited = multisets_of(order)
        self.flush_start = self.start_for(order.ranking.size)
        self.sizes = _table_sizes(game, order)

    def start_for(self, suited_cards: int) -> int:
        """What flags a suit with that many cards. Without flushes, no suit is ever flagged."""
        return suit_start(suited_cards) if self.order.ranking.has_flushes else 0

    def read_and_rank(self, cards: Sequence[Any], held: int) -> int | None:
        """The strength of `held` hole cards and then a board, or None if they need a closer look.

        It may also raise `KeyError` or `TypeError`, for a card that is not written as usual.
        """
        if (held, len(cards) - held) not in self.sizes:
            return None
        known = self.by_text if type(cards[0]) is str else self.keys_by_code(cards)
        keys = [known[card] for card in cards]
        if (sum(keys) >> CARD_BITS).bit_count() != len(keys):
            return None
        return self.strength(keys[:held], keys[held:])

    def keys_by_code(self, cards: Sequence[Any]) -> dict[Any, int]:
        """True and 2.0 would be found among the codes, so other types get no keys."""
        return self.by_card if _CODE_TYPES.issuperset(map(type, cards)) else {}

    def keys_of(self, cards: Sequence[Card]) -> list[int]:
        by_card = self.by_card
        return [by_card[card] for card in cards]

    def look_up(self, hole: Sequence[Card], board: Sequence[Card]) -> int:
        """The strength of checked cards. It is 0 if they don't qualify, or are not of `sizes`."""
        return self.strengths([hole], board)[0] if (len(hole), len(board)) in self.sizes else 0

    def strengths(self, holes: Iterable[Sequence[Card]], board: Sequence[Card]) -> list[int]:
        """The strength of each hand on one board. The cards are checked, and of `sizes`."""
        shared = self.keys_of(board)
        return [self.strength(self.keys_of(hole), shared) for hole in holes]

    def next_strengths(self, own: Keys, shared: Keys, cards: Keys) -> list[int]:
        """The strength with each of some cards added to the board."""
        return [self.strength(own, (*shared, card)) for card in cards]

    def strength(self, own: Keys, shared: Keys) -> int:
        return self.best_choice(own, shared)

    def best_choice(self, own: Keys, shared: Keys) -> int:
        return max(map(self.hand_strength, choices(self.game, self.order, own, shared)))

    def hand_strength(self, keys: Keys) -> int:
        """The strength of exactly as many cards as play."""
        total = sum(keys, self.flush_start)
        return (self.suited if total & SUIT_FLAGS else self.unsuited)[total & SYMBOL_COUNTS]


class PoolRanker(Ranker):
    """For games in which any cards may play: one look-up, and one more for a flush."""

    def __init__(self, game: Game, half: int) -> None:
        super().__init__(game, half)
        self.holes_in_seven = frozenset(held for held, rest in self.sizes if held + rest == 7)

    def read_and_rank(self, cards: Sequence[Any], held: int) -> int | None:
        if len(cards) != 7 or held not in self.holes_in_seven:
            return super().read_and_rank(cards, held)
        # The commonest call of all is written out, since a loop would double its time.
        a, b, c, d, e, f, g = cards
        key = self.by_text if type(a) is str else self.keys_by_code(cards)
        total = key[a] + key[b] + key[c] + key[d] + key[e] + key[f] + key[g] + self.flush_start
        if (total >> CARD_BITS).bit_count() != 7:
            return None
        if total & SUIT_FLAGS:
            return self.strength([key[card] for card in cards], ())
        return self.unsuited[total & SYMBOL_COUNTS]

    def strengths(self, holes: Iterable[Sequence[Card]], board: Sequence[Card]) -> list[int]:
        by_card, shared = self.by_card, self.keys_of(board)
        start, found = sum(shared, self.flush_start), []
        for hole in holes:
            total = start
            for card in hole:
                total += by_card[card]
            if total & SUIT_FLAGS:
                found.append(self.strength(self.keys_of(hole), shared))
            else:
                found.append(self.unsuited[total & SYMBOL_COUNTS])
        return found

    def next_strengths(self, own: Keys, shared: Keys, cards: Keys) -> list[int]:
        start, unsuited = sum((*own, *shared), self.flush_start), self.unsuited
        return [
            self.strength(own, (*shared, card))
            if (total := start + card) & SUIT_FLAGS
            else unsuited[total & SYMBOL_COUNTS]
            for card in cards
        ]

    def strength(self, own: Keys, shared: Keys) -> int:
        keys = (*own, *shared)
        total = sum(keys, self.flush_start)
        best = self.unsuited[total & SYMBOL_COUNTS]
        if not total & SUIT_FLAGS:
            return best
        if self.order.ranking.low:  # A flush spoils a low, so the best ranks may not be best.
            return self.best_choice(own, shared)
        for suit in FLAGGED_SUITS[total & SUIT_FLAGS]:
            best = max(best, self.suited[_counts_in(suit, keys)])
        return best


class OmahaRanker(Ranker):
    """For games in which two hole cards play. A board has a row: its best hand with each pair."""

    def __init__(self, game: Game, half: int) -> None:
        super().__init__(game, half)
        self.from_board = self.order.ranking.size - 2
        self.own_start, self.shared_start = self.start_for(2), self.start_for(self.from_board)
        symbols = sorted({symbol_of(game, card) for card in game.copies})
        self.pairs = {pair: at for at, pair in enumerate(combinations_with_replacement(symbols, 2))}
        self.pickers = Memo(self._picker)
        self.unsuited_rows, self.suited_rows = self._rows(self.unsuited), self._rows(self.suited)

    def strength(self, own: Keys, shared: Keys) -> int:
        hole, board = sum(own, self.own_start), sum(shared, self.shared_start)
        row = self.unsuited_rows[board & SYMBOL_COUNTS]
        best = max(self.pickers[hole & SYMBOL_COUNTS](row))
        if not (flags := hole & board & SUIT_FLAGS):
            return best
        if self.order.ranking.low:
            return self.best_choice(own, shared)
        for suit in FLAGGED_SUITS[flags]:
            row = self.suited_rows[_counts_in(suit, shared)]
            best = max(best, *self.pickers[_counts_in(suit, own)](row))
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


class BadugiRanker(Ranker):
    """A badugi has at most one card of each suit, so each way to take one is looked up."""

    def hand_strength(self, keys: Keys) -> int:
        wilds, by_suit = 0, dict[int, list[int]]()
        for key in keys:
            if (suit := key & _EVERY_SUIT) == _EVERY_SUIT:
                wilds += key
            else:
                by_suit.setdefault(suit, []).append(key)
        totals = map(partial(sum, start=wilds), product(*by_suit.values()))
        return max([self.unsuited[total & SYMBOL_COUNTS] for total in totals])


def _counts_in(suit: int, keys: Keys) -> int:
    """The symbol counts of the cards of one suit, wild cards included."""
    return sum([key for key in keys if key & suit]) & SYMBOL_COUNTS


def _table_sizes(game: Game, order: HandOrder) -> frozenset[tuple[int, int]]:
    """The numbers of hole and board cards that the game allows and the tables serve.

    A hand that is too short has no strength, so only the plain ranker can place it.
    """
    return frozenset(
        (held, shared)
        for held, shared in product(range(1, POOL + 1), range(POOL + 1))
        if allows_hole(game, held) and allows_board(game, shared)
        if (game.must_play or held) + shared >= order.ranking.size
        if game.must_play or held + shared <= POOL
    )


def _ranker(game: Game, half: int) -> Ranker:
    if game.rankings[half].is_badugi:
        return BadugiRanker(game, half)
    if game.must_play is None:
        return PoolRanker(game, half)
    return OmahaRanker(game, half) if game.must_play == 2 else Ranker(game, half)


def _rankers(game: str | Game) -> tuple[Ranker, ...]:
    if not isinstance(game, Game):
        return RANKERS[as_game(game)]
    return tuple(_ranker(game, half) for half in range(len(game.rankings)))


# A ranker for each half of the pot, by game or by name.
RANKERS: Memo[str | Game, tuple[Ranker, ...]] = Memo(_rankers, limit=128)
