"""Every way to draw some cards from a deck. A deck is given as the copies of each card code."""

from collections.abc import Iterator
from functools import lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from handscore.combinatorics.arrays import Bytes, Floats, Integers, frozen

_PIECE = 300_000  # Rows at a time: a few megabytes, however many draws there are.


def _room(copies: Integers, size: int) -> int:
    """Draws that may repeat a card are the choices from a longer deck, each card moved down."""
    return int(np.count_nonzero(copies)) + (size - 1 if copies.max() > 1 else 0)


def count_draws(copies: Integers, size: int) -> int:
    return comb(_room(copies, size), size)


def draws(copies: Integers, size: int) -> Iterator[Bytes]:
    """Sorted rows of cards, in pieces. If any card has copies, every card may repeat."""
    cards = np.flatnonzero(copies).astype(np.uint8)
    repeats = copies.max() > 1
    down = np.arange(size, dtype=np.uint8) if repeats else np.zeros(size, np.uint8)
    for places in choices(_room(copies, size), size):
        yield cards[places - down]


def choices(number: int, size: int) -> Iterator[Bytes]:
    """Every choice of places under a number, in pieces."""
    if comb(number, size) <= _PIECE:
        yield _few_choices(number, size)
        return
    for top in range(size - 1, number):
        for piece in choices(top, size - 1):
            yield _with_last(piece, top)


@lru_cache(maxsize=64)
def _few_choices(number: int, size: int) -> Bytes:
    """In an order where the choices under any smaller number come first."""
    if not size:
        return np.empty((1, 0), np.uint8)
    shorter = _few_choices(number - 1, size - 1)
    pieces = [_with_last(shorter[: comb(top, size - 1)], top) for top in range(size - 1, number)]
    return frozen(np.concatenate(pieces))


def _with_last(rows: Bytes, last: int) -> Bytes:
    longer = np.full((len(rows), rows.shape[1] + 1), last, np.uint8)
    longer[:, :-1] = rows
    return longer


def orders(rows: Bytes) -> Floats:
    """In how many orders the like cards of each sorted row can come."""
    found, run = np.ones(len(rows)), np.ones(len(rows))
    for before, card in zip(rows.T, rows.T[1:], strict=False):
        run = np.where(card == before, run + 1, 1)
        found *= run
    return found


def possible(rows: Bytes, copies: Integers) -> NDArray[np.bool_]:
    """Whether the deck has the cards of each sorted row."""
    found, earlier = np.ones(len(rows), bool), np.zeros(len(rows), np.int64)
    for place, cards in enumerate(rows.T):
        if place:
            earlier = (earlier + 1) * (cards == rows[:, place - 1])
        found &= copies[cards] > earlier
    return found
