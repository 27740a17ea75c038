"""Calling the winners of many deals at once, by the kernels."""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from handscore.batch.checks import bad_rows
from handscore.batch.hand_classes import ClassNumbers
from handscore.batch.hands import Hands
from handscore.batch.text import padded
from handscore.files.score.class_columns import ClassColumns
from handscore.files.score.dealt import Call, Dealt, Named
from handscore.poker.game import Game


def call_deals(deals: Sequence[Dealt], game: Game) -> Iterator[Call | None]:
    """Each deal's call, or None for one that repeats a card or is bad."""
    players, halves = len(deals[0].hands), [ClassNumbers(game, order) for order in game.orders]
    holes = padded([bytes(hand) for deal in deals for hand in deal.hands])
    hands = Hands(holes, padded([bytes(deal.board) for deal in deals]).repeat(players, axis=0))
    hands = hands.without(bad_rows(game, hands.holes, hands.boards))
    numbers = [half.of(hands).reshape(-1, players) for half in halves]
    keys = [half.standings()[n] for half, n in zip(halves, numbers, strict=True)]
    best = [key == key.max(axis=1, keepdims=True) for key in keys]
    has_low = keys[-1] > 0 if game.split else np.zeros_like(best[0])
    words = [
        list(zip(half.category(), half.description(), strict=True))
        for half in map(ClassColumns, halves)
    ]

    @cache
    def named(high: int, low: int) -> Named:
        return Named(*words[0][high], Named(*words[-1][low]) if low else None)

    for deal, highs, lows, winners, low_winners in zip(
        deals,
        numbers[0].tolist(),
        (numbers[-1] * has_low).tolist(),
        _seats(best[0]),
        _seats(best[-1] & has_low),
        strict=True,
    ):
        sound = all(highs) and not deal.repeats
        yield Call(winners, low_winners, tuple(map(named, highs, lows)), deal) if sound else None


def _seats(chosen: NDArray[np.bool]) -> Iterator[tuple[int, ...]]:
    seats = cache(lambda row: tuple(seat for seat, taken in enumerate(row) if taken))
    return map(seats, map(bytes, chosen.tolist()))
