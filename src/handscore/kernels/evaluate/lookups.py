"""A ranking as data for the kernels: a table, a way to look in it, and the cards to try."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from handscore.combinatorics.arrays import Integers, Words, frozen
from handscore.kernels.evaluate.tables import badugi_table, omaha_table, pool_table, table_spec
from handscore.kernels.simd.compiling import inline
from handscore.poker.game import Game
from handscore.poker.hand_classes import HandOrder
from handscore.poker.ranking import FLUSH, STRAIGHT, THREE, TWO_PAIR
from handscore.poker.tables.keys import POOL

# The most cards in one hand. Past seven, every seven of them are tried: 1,716 choices of 13.
MAX_POOL = 13

# Where to look for a flush.
NO_SUIT, ONE_SUIT, EVERY_SUIT = range(3)
_NEVER = 8  # More cards of a suit than any pool has.


class Lookup(NamedTuple):
    """Its subclass says how to look in the table, so only that way gets compiled."""

    suits: int
    size: int
    table: Words
    choices: Integers  # By seat and choice, seven columns of a block.


class OnePass(Lookup):
    """A pool is ranked by its flush if it has one, and by its ranks if not."""


class EverySuit(Lookup):
    """A pool is ranked by its ranks and by each suit: for wild cards, repeats and odd orders."""


class Omaha(Lookup):
    """Each choice is two hole cards and then the whole board."""


class Badugi(Lookup):
    """Each choice is four cards."""


@inline
def flush_size(lookup: Lookup) -> int:
    return _NEVER if lookup.suits == NO_SUIT else lookup.size


def lookup_for(
    game: Game, order: HandOrder, holes: Sequence[Sequence[int]], board: Sequence[int], empty: int
) -> Lookup:
    """The look-up for seats whose cards lie in these columns of a block, as many for each seat."""
    ranking, spec = order.ranking, table_spec(game, order)
    size = ranking.size
    # A flush that counts against a hand spoils "the best of those inside", which tables rest on.
    exact = ranking.is_badugi or (ranking.low and ranking.has_flushes)
    kind: type[Lookup]
    if game.must_play == 2 and len(board) <= 5 and not exact:
        seats = [[(*own, *board) for own in _some(hole, 2, empty)] for hole in holes]
        one_suit = not game.wild_cards and 2 * (size - 2) > len(board)
        kind, table = Omaha, omaha_table(spec)
    else:
        seats = [list(_pools(game, size, hole, board, empty, exact=exact)) for hole in holes]
        one_suit = exact or not ranking.has_flushes or _flush_decides(game, order, len(seats[0][0]))
        if ranking.is_badugi:
            kind, table = Badugi, badugi_table(spec)
        else:
            kind, table = OnePass if one_suit else EverySuit, pool_table(spec)
    suits = ONE_SUIT if one_suit else EVERY_SUIT
    if not ranking.has_flushes:
        suits = NO_SUIT
    choices = [[(*choice, *[empty] * (POOL - len(choice))) for choice in seat] for seat in seats]
    return kind(suits, size, table, frozen(np.array(choices, np.int64)))


def _some(columns: Sequence[int], number: int, empty: int) -> list[tuple[int, ...]]:
    """Every choice of a number of columns, with empty ones where there are too few."""
    return list(combinations([*columns, *[empty] * (number - len(columns))], number))


def _pools(
    game: Game, size: int, hole: Sequence[int], board: Sequence[int], empty: int, *, exact: bool
) -> Iterable[tuple[int, ...]]:
    if game.must_play:
        shared = _some(board, size - game.must_play, empty)
        return (own + rest for own in _some(hole, game.must_play, empty) for rest in shared)
    cards = [*hole, *board]
    return _some(cards, size if exact else min(POOL, len(cards)), empty)


def _flush_decides(game: Game, order: HandOrder, cards: int) -> bool:
    """Whether a pool with enough cards of one suit is always best ranked by those alone."""
    categories, size = order.ranking.categories, order.ranking.size
    if game.wild_cards or cards <= size:
        return not game.wild_cards
    if game.decks > 1 or size < 5 or FLUSH not in categories:
        return False
    # Five different ranks leave two cards: too few for a full house or four of a kind.
    rivals = {STRAIGHT, THREE, TWO_PAIR}
    return not rivals.intersection(categories[categories.index(FLUSH) :])
