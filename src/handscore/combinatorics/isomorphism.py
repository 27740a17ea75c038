"""Suit isomorphism: deals that differ only in the names of their suits, so that one stands for all.

Suits are alike when they can change places and leave a spot as it was. A list of families gives,
for each suit, the first suit that it is like.
"""

from collections.abc import Sequence
from itertools import combinations, permutations
from typing import TypeAlias

import numpy as np

from handscore.cards import JOKER
from handscore.combinatorics.arrays import Floats, Masks
from handscore.combinatorics.masks import ranks_in_suit

SUITS = range(4)

Families: TypeAlias = list[int]
Swap: TypeAlias = tuple[int, ...]  # The suit that each suit becomes.


def canonical(sets: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    """A key that two lists of masks share just when one is the other with its suits renamed."""
    return tuple(sorted(tuple([ranks_in_suit(mask, suit) for mask in sets]) for suit in SUITS))


def swapped(masks: Masks, swap: Swap) -> Masks:
    found = masks & np.uint64(1 << JOKER)  # Jokers have no suit.
    for suit, new in enumerate(swap):
        found |= ranks_in_suit(masks, suit) << new
    return found


def suit_families(fixed: Sequence[int], ranges: Sequence[tuple[Masks, Floats]] = ()) -> Families:
    """The suits that are alike in some fixed sets of cards, and in some weighted ranges."""
    families = list(SUITS)
    for one, other in combinations(SUITS, 2):
        if families[other] != other:
            continue
        if any(ranks_in_suit(mask, one) != ranks_in_suit(mask, other) for mask in fixed):
            continue
        swap = tuple({one: other, other: one}.get(suit, suit) for suit in SUITS)
        if all(_unchanged(masks, weights, swap) for masks, weights in ranges):
            families[other] = families[one]
    return families


def _unchanged(masks: Masks, weights: Floats, swap: Swap) -> bool:
    moved = swapped(masks, swap)
    before, after = masks.argsort(), moved.argsort()
    return bool((masks[before] == moved[after]).all() and (weights[before] == weights[after]).all())


def swaps(families: Families) -> list[Swap]:
    """Every renaming of the suits that keeps each within its family."""
    return [swap for swap in permutations(SUITS) if [families[suit] for suit in swap] == families]


def stands_for(masks: Masks, families: Families) -> Floats:
    """How many sets of cards each stands for: 0 unless like suits hold their ranks in order."""
    ways = np.full(len(masks), float(len(swaps(families))))
    ranks = [ranks_in_suit(masks, suit) for suit in SUITS]
    for suit in SUITS:
        if earlier := [other for other in range(suit) if families[other] == families[suit]]:
            ways[ranks[earlier[-1]] < ranks[suit]] = 0
            # Swapping suits that hold the same ranks makes no new set.
            ways /= 1 + sum(ranks[other] == ranks[suit] for other in earlier)
    return ways
