"""A ranking as data for the kernels: a table, a way to look in it, and the cards to try."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from handscore.kernels.blocks import Integers, Words, frozen
from handscore.kernels.faces import POOL
from handscore.kernels.tables import badugi_table, omaha_table, pool_table, scale_of
from handscore.poker.game import Game
from handscore.poker.order import Order
from handscore.poker.ranking import FLUSH, STRAIGHT, THREE, TWO_PAIR

# The most cards in one hand. Past seven, every seven of them are tried: 1,716 choices of 13.
MAX_POOL = 13

POOLED, OMAHA, BADUGI = range(3)

# Where to look for a flush.
NO_SUIT, ONE_SUIT, EVERY_SUIT = range(3)


class Judge(NamedTuple):
    shape: int
    suits: int
    size: int
    table: Words
    choices: Integers  # By seat and choice, seven columns of a block. Omaha's are 2, then 5.


def judge_of(
    game: Game, order: Order, holes: Sequence[Sequence[int]], board: Sequence[int], empty: int
) -> Judge:
    """The judge for seats whose cards lie in these columns of a block, as many for each seat."""
    ranking, scale = order.ranking, scale_of(game, order)
    size = ranking.size
    # A flush that counts against a hand spoils "the best of those inside", which tables rest on.
    exact = ranking.is_badugi or (ranking.low and ranking.has_flushes)
    if game.must_play == 2 and len(board) <= 5 and not exact:
        shape, table = OMAHA, omaha_table(scale)
        one_suit = not game.wild_cards and 2 * (size - 2) > len(board)
        seats = [[(*own, *board) for own in _some(hole, 2, empty)] for hole in holes]
    else:
        shape = BADUGI if ranking.is_badugi else POOLED
        table = badugi_table(scale) if ranking.is_badugi else pool_table(scale)
        seats = [list(_pools(game, size, hole, board, empty, exact=exact)) for hole in holes]
        one_suit = exact or _flush_decides(game, order, len(seats[0][0]))
    suits = NO_SUIT if not ranking.has_flushes else ONE_SUIT if one_suit else EVERY_SUIT
    choices = [[(*choice, *[empty] * (POOL - len(choice))) for choice in seat] for seat in seats]
    return Judge(shape, suits, size, table, frozen(np.array(choices, np.int64)))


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


def _flush_decides(game: Game, order: Order, cards: int) -> bool:
    """Whether a pool with enough cards of one suit is always best judged by those alone."""
    categories, size = order.ranking.categories, order.ranking.size
    if game.wild_cards or cards <= size:
        return not game.wild_cards
    if game.decks > 1 or size < 5 or FLUSH not in categories:
        return False
    # Five different ranks leave two cards: too few for a full house or four of a kind.
    rivals = {STRAIGHT, THREE, TWO_PAIR}
    return not rivals.intersection(categories[categories.index(FLUSH) :])
