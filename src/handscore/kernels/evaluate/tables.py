"""Tables of strengths, made from the plain ranker when a game is first used.

The ranker evaluates every multiset of exactly a hand's size. A larger multiset is worth the best
of those inside it.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handscore.cards.spellings import RANK_LETTERS
from handscore.combinatorics.arrays import Bytes, Words, frozen
from handscore.combinatorics.multisets import TERMS, multisets_of, numbers_of
from handscore.kernels.evaluate.table_index import NONE
from handscore.poker.game import Game
from handscore.poker.hand_classes import HandOrder
from handscore.poker.tables.keys import BUG, POOL, WILD
from handscore.poker.tables.multisets import strength_of

ROW = 1 << 16  # The multisets of six symbols number 54,264, so a 16-bit lane can hold one.
SUITED = 16 * ROW
PAIRS, FOURS, FIVES = 136, 3876, 15504  # The multisets of 2, 4 and 5 of the 16 symbols.
SUIT_PAIRS = tuple(combinations(range(4), 2))


class TableSpec(NamedTuple):
    """All that a table depends on: an order, and the symbols that the deck can show."""

    order: HandOrder
    symbols: tuple[int, ...]


def table_spec(game: Game, order: HandOrder) -> TableSpec:
    symbols = [RANK_LETTERS.index(letter) for letter in game.ranks]
    if game.bug:
        symbols.append(BUG)
    if game.wild or (game.jokers and not game.bug):
        symbols.append(WILD)
    return TableSpec(order, tuple(symbols))


def _place(multisets: Bytes) -> NDArray[np.intp]:
    """`table_index.place_of`, without the suit."""
    top = multisets[:, -1].astype(np.intp) if multisets.shape[1] == POOL else NONE
    return numbers_of(multisets, POOL - 1) + top * ROW


def _places_inside(pools: Bytes) -> NDArray[np.intp]:
    """The places of the pools without their first symbol, without their second, and so on."""
    places, symbols = [_place(pools[:, 1:])], pools.T.astype(np.intp)
    for terms, restored, dropped in zip(TERMS, symbols, symbols[1:], strict=False):
        places.append(places[-1] + terms[restored] - terms[dropped])
    return np.array(places)


def _suitings(order: HandOrder) -> Iterator[bool]:
    yield False
    if order.ranking.has_flushes:
        yield True


@lru_cache(maxsize=16)
def pool_table(spec: TableSpec) -> Words:
    """The best hand in up to seven symbols, at `table_index.place_of`."""
    order, symbols = spec
    table = np.zeros(2 * SUITED, np.uint16)
    hands = multisets_of(symbols, order.ranking.size)
    halves = [table[suited * SUITED :] for suited in _suitings(order)]
    for suited, half in enumerate(halves):
        half[_place(hands)] = [strength_of(order, h, suited=bool(suited)) for h in hands.tolist()]
    for size in range(order.ranking.size + 1, POOL + 1):
        pools = multisets_of(symbols, size)
        places, inside = _place(pools), _places_inside(pools)
        for half in halves:
            half[places] = half.take(inside).max(axis=0)
    return frozen(table)


@lru_cache(maxsize=8)
def omaha_table(spec: TableSpec) -> Words:
    """The best hand of two symbols and the rest from five, by suitedness, board and pair."""
    order, symbols = spec
    shared = order.ranking.size - 2
    pairs, parts = multisets_of(symbols, 2), multisets_of((*symbols, NONE), shared)
    hands = np.hstack([np.repeat(parts, len(pairs), axis=0), np.tile(pairs, (len(parts), 1))])
    places = _place(np.sort(hands, axis=1)).reshape(len(parts), len(pairs))
    boards = multisets_of(range(16), 5)
    boards = boards[np.argsort(numbers_of(boards, 5))]
    table = np.zeros((2, FIVES, PAIRS), np.uint16)
    for suited in _suitings(order):
        by_part = np.zeros((TERMS[:shared, NONE].sum() + 1, PAIRS), np.uint16)
        found = pool_table(spec)[places + suited * SUITED]
        by_part[np.ix_(numbers_of(parts, shared), numbers_of(pairs, 2))] = found
        half = table[int(suited)]
        for chosen in combinations(range(5), shared):
            numbers = numbers_of(boards[:, list(chosen)], shared)
            for start in range(0, FIVES, 2048):  # In pieces, to spare memory.
                piece = half[start : start + 2048]
                np.maximum(piece, by_part[numbers[start : start + 2048]], out=piece)
    return frozen(table.reshape(-1))


@lru_cache(maxsize=8)
def badugi_table(spec: TableSpec) -> Words:
    """Four symbols, by a bit for each two of them that share a suit, and then by their number."""
    order, symbols = spec
    rainbow = np.zeros(FOURS, np.uint16)
    for size in range(1, 5):
        parts = multisets_of(symbols, size)
        rainbow[numbers_of(parts, 4)] = [
            strength_of(order, p, suited=False) for p in parts.tolist()
        ]
    hands = multisets_of(symbols, 4)
    best = np.zeros((1 << len(SUIT_PAIRS), len(hands)), np.uint16)
    clashes = np.arange(len(best))[:, None]
    for kept in chain.from_iterable(combinations(range(4), size) for size in range(1, 5)):
        found = rainbow[numbers_of(hands[:, list(kept)], 4)]
        for bit, (first, second) in enumerate(SUIT_PAIRS):
            if first in kept and second in kept:
                found = np.where((clashes >> bit & 1 == 1) & (hands[:, second] < BUG), 0, found)
        best = np.maximum(best, found)
    table = np.zeros((len(best), FOURS), np.uint16)
    table[:, numbers_of(hands, 4)] = best
    return frozen(table.reshape(-1))
