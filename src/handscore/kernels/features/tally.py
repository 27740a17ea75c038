"""What the two engines share: their work, and how a runout's result is added to a hand's.

Against each combo a hand scores 2 points if it is ahead, 1 if tied and 0 if behind, times the
combo's weight. Both engines count those in whole numbers, so their answers agree to the last bit.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handscore.combinatorics.arrays import Bytes, Floats, Integers, Masks
from handscore.kernels.simd.blocks import BLOCK
from handscore.kernels.simd.compiling import inline, signed, unsigned
from handscore.kernels.simd.lanes import WIDTH, lanes8, store

# The fields of a row. The last is the weight of the combos that its cards leave.
HS, PPOT, NPOT, EHS, EHS2, LIVE = range(6)
# A hand's sums over runouts.
POINTS, MOST_POINTS, SQUARES, RUNOUTS, GAINS, LOSSES = range(6)


class Batches(NamedTuple):
    """Some boards of one size, each with some hands. Batch `i` is `rows[starts[i]:stops[i]]`."""

    boards: Bytes
    starts: Integers
    stops: Integers
    rows: Integers
    hands: Bytes  # By row.


class Runouts(NamedTuple):
    """The ways to go on from a board, and others that clash with it."""

    cards: Bytes
    masks: Masks
    classes: Integers  # In order. Within a class, any hand has the same strength on every runout.


class Tally(NamedTuple):
    fields: Floats  # By field and row.
    histograms: NDArray[np.int32]  # By row and bin. It has no bins unless they were asked for.


@inline
def mask_of_cards(cards: Bytes) -> np.uint64:
    mask = np.uint64(0)
    for card in cards:
        mask |= np.uint64(1) << np.uint64(card)
    return mask


@inline
def lay_cards(cards: Bytes, column: int, block: Bytes) -> None:
    """Fill a column of a block with each card, from this column on."""
    for place, card in enumerate(cards):
        for row in range(0, BLOCK, WIDTH):
            store(block, (column + place) * BLOCK + row, lanes8(card))


@inline
def _bin_of(points: int, most: int, strength: float, bins: int) -> int:
    """`points * bins // most`. The products may overflow, but their small difference is right."""
    guess = signed(strength * bins)
    rest = points * bins - guess * most
    return min(guess + (rest >= most) - (rest < 0), bins - 1)


@inline
def add_runout(points: int, weight: int, sums: Floats, hand: int, row: int, tally: Tally) -> None:
    """A runout that blocks the whole range cannot come, and counts for nothing."""
    if weight > 0:
        strength = points / (2 * weight)
        sums[hand, POINTS] += points
        sums[hand, MOST_POINTS] += 2 * weight
        sums[hand, SQUARES] += strength * strength
        sums[hand, RUNOUTS] += 1
        bins = tally.histograms.shape[1]
        if bins > 0:
            tally.histograms[row, unsigned(_bin_of(points, 2 * weight, strength, bins))] += 1


@inline
def write_means(sums: Floats, hand: int, row: int, tally: Tally) -> None:
    tally.fields[EHS, row] = sums[hand, POINTS] / sums[hand, MOST_POINTS]
    tally.fields[EHS2, row] = sums[hand, SQUARES] / sums[hand, RUNOUTS]
