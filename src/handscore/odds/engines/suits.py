"""Suits that a question treats alike, so that one deal can stand for several."""

from itertools import combinations, permutations
from typing import TypeAlias

import numpy as np

from handscore.cards import JOKER
from handscore.kernels.odds.showdown import Floats
from handscore.kernels.odds.sweep import Masks
from handscore.odds.engines.question import Question

CLUBS = 0x1111111111111
_SUITS = range(4)

# The suit that each suit becomes.
Swap: TypeAlias = tuple[int, ...]


def swapped(masks: Masks, swap: Swap) -> Masks:
    found = masks & np.uint64(1 << JOKER)  # Jokers have no suit.
    for suit, new in enumerate(swap):
        found |= (masks >> suit & CLUBS) << new
    return found


def families(question: Question) -> list[int]:
    """For each suit, the first suit that it can change places with. The deck has no repeats."""
    sets = (question.board, question.game.wild_cards, np.flatnonzero(question.copies).tolist())
    fixed = [sum(1 << int(card) for card in cards) for cards in sets]
    first = list(_SUITS)
    for one, other in combinations(_SUITS, 2):
        if first[other] != other or any((m >> one ^ m >> other) & CLUBS for m in fixed):
            continue
        swap = tuple({one: other, other: one}.get(suit, suit) for suit in _SUITS)
        if all(_unchanged(seat.masks, seat.weights, swap) for seat in question.seats):
            first[other] = first[one]
    return first


def _unchanged(masks: Masks, weights: Floats, swap: Swap) -> bool:
    moved = swapped(masks, swap)
    before, after = masks.argsort(), moved.argsort()
    return bool((masks[before] == moved[after]).all() and (weights[before] == weights[after]).all())


def swaps(family: list[int]) -> list[Swap]:
    return [swap for swap in permutations(_SUITS) if [family[suit] for suit in swap] == family]


def stands_for(masks: Masks, family: list[int]) -> Floats:
    """How many sets of cards each stands for: 0 unless like suits hold their ranks in order."""
    ways, ranks = (
        np.full(len(masks), float(len(swaps(family)))),
        [masks >> s & CLUBS for s in _SUITS],
    )
    for suit in _SUITS:
        if earlier := [other for other in range(suit) if family[other] == family[suit]]:
            ways *= ranks[earlier[-1]] >= ranks[suit]
            ways /= 1 + sum(ranks[other] == ranks[suit] for other in earlier)
    return ways
