"""Suit isomorphism: deals that differ only in the names of their suits, so that one stands for all.

Suits are alike when they can change places and leave a spot as it was. A list of families gives,
for each suit, the first suit that it is like.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product
from math import prod
from typing import TypeAlias

import numpy as np

from handscore.cards import JOKER
from handscore.combinatorics.arrays import Bytes, Floats, Integers, Masks
from handscore.combinatorics.combinations import choices
from handscore.combinatorics.masks import ranks_in_suit

SUITS = range(4)
_PIECE = 30_000  # Draws at a time: about a megabyte for each array of their numbers.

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


def distinct_draws(
    copies: Integers, size: int, families: Families
) -> Iterator[tuple[Bytes, Floats]]:
    """One draw of each class from a deck with no repeats, and the size of its class, in pieces.

    It is the draw in which no suit has more cards than an earlier one of its family. So most of
    the others are never listed.
    """
    cards = np.flatnonzero(copies).astype(np.uint8)
    suits = [cards[(cards % 4 == suit) & (cards != JOKER)] for suit in SUITS]
    suits.append(cards[cards == JOKER])
    alike = [
        (one, other) for one, other in combinations(SUITS, 2) if families[one] == families[other]
    ]
    renamings = len(swaps(families))
    for counts in product(*(range(min(size, len(suit)) + 1) for suit in suits)):
        if sum(counts) == size and all(counts[one] >= counts[other] for one, other in alike):
            parts = [
                suit[next(choices(len(suit), n))] for suit, n in zip(suits, counts, strict=True)
            ]
            level = [(one, other) for one, other in alike if counts[one] == counts[other]]
            for rows, unchanged in _in_order(parts, level):
                yield rows, renamings / unchanged


def _in_order(parts: list[Bytes], alike: list[tuple[int, int]]) -> Iterator[tuple[Bytes, Integers]]:
    """Each choice of a row from every part, where alike parts come in order, in pieces.

    With them comes the number of swaps that leave each as it is: those of parts with the same row.
    """
    lengths = [len(part) for part in parts]
    for start in range(0, prod(lengths), _PIECE):
        numbers = np.arange(start, min(start + _PIECE, prod(lengths)))
        picks = np.array(np.unravel_index(numbers, lengths))
        for one, other in alike:
            picks = picks.compress(picks[one] <= picks[other], axis=1)
        same = np.ones_like(picks)
        for one, other in alike:
            same[other] += picks[one] == picks[other]
        rows = [part.take(pick, axis=0) for part, pick in zip(parts, picks, strict=True)]
        yield np.hstack(rows), same.prod(axis=0)
