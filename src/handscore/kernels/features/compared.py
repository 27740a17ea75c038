"""Hands of any size on one board, each compared with every combo of the range on every runout.

The range and the hands are ranked together, once for each class of runouts. So a flop takes about
330 rankings for its 1,176 runouts, however many hands there are.
"""

from typing import NamedTuple

import numpy as np

from handscore.cards import NO_CARD
from handscore.combinatorics.arrays import Bytes, Floats, Integers, Masks, Words
from handscore.kernels.equity.showdown import Lookups
from handscore.kernels.evaluate.row_checks import to_faces
from handscore.kernels.evaluate.strengths import rank_block
from handscore.kernels.features.tally import (
    GAINS,
    HS,
    LIVE,
    LOSSES,
    MOST_POINTS,
    NPOT,
    PPOT,
    Batches,
    Runouts,
    Tally,
    add_runout,
    lay_cards,
    mask_of_cards,
    write_means,
)
from handscore.kernels.simd.blocks import BLOCK, Block, aligned, new_block
from handscore.kernels.simd.compiling import inline, kernel, signed, step, unsigned
from handscore.kernels.simd.lanes import WIDTH, Lanes, greater, lanes8, load, store, total, where

_BLOCKED = 4  # In place of 0, 1 or 2 points. It is a bit of its own, so that `|` sets it.
_STRETCH = 64 * WIDTH  # The points of so many combos add up in lanes of bytes.
_LANES = np.arange(WIDTH, dtype=np.uint8)


class Opponent(NamedTuple):
    """A range's combos. Their weights are whole numbers, and all 1 if it is `even`."""

    combos: Bytes
    masks: Masks
    weights: Integers
    even: bool


class CompareSpace(NamedTuple):
    """One thread's workspace. Its entries are the combos that the board leaves, then the hands."""

    block: Block
    cards: Bytes  # By column and entry.
    weights: Integers
    strengths: Words
    blocked: Bytes  # By combo, for the runout.
    before: Bytes  # By hand and combo, the points on the board as it stands.


@inline
def _in_lanes(count: int) -> int:
    return -(-count // WIDTH) * WIDTH


def new_compare_space(opponent: Opponent, board: int, hands: int) -> CompareSpace:
    hole, combos = opponent.combos.shape[1], -(-len(opponent.combos) // WIDTH) * WIDTH
    entries = combos + -(-hands // WIDTH) * WIDTH
    return CompareSpace(
        new_block(board + hole),
        aligned((hole, entries), np.uint8),
        aligned((0 if opponent.even else combos,), np.int64),
        aligned((entries,), np.uint16),
        aligned((combos,), np.uint8),
        aligned((hands, combos), np.uint8),
    )


@inline
def _list_combos(opponent: Opponent, board: np.uint64, space: CompareSpace) -> int:
    count = unsigned(0)
    for combo in range(unsigned(len(opponent.masks))):
        for column in range(unsigned(len(space.cards))):
            space.cards[column, count] = opponent.combos[combo, column]
        if not opponent.even:
            space.weights[count] = opponent.weights[combo]
        count += unsigned(opponent.masks[combo] & board == 0)
    return signed(count)


@step
def _rank(lookups: Lookups, entries: int, space: CompareSpace) -> None:
    block, hole = space.block, len(space.cards)
    first = len(block.cards) - 1 - hole
    for start in range(0, entries, BLOCK):
        count = min(BLOCK, _in_lanes(entries - start))
        for column in range(hole):
            cards = space.cards[column]
            for row in range(0, count, WIDTH):
                store(block.cards, (first + column) * BLOCK + row, load(cards, start + row))
        to_faces(lookups.deal, block.cards)
        rank_block(lookups.high, signed(0), block, count, space.strengths[start:])


@step
def _block(cards: Bytes, combos: int, columns: Bytes, marks: Bytes) -> None:
    """Mark the combos that hold one of some cards."""
    for card in cards:
        for column in range(len(columns)):
            held = columns[column]
            for row in range(0, combos, WIDTH):
                store(marks, row, where(load(held, row) == card, _BLOCKED, load(marks, row)))


@inline
def _unblock(combos: int, space: CompareSpace) -> None:
    for row in range(0, combos, WIDTH):
        store(space.blocked, row, lanes8(0))


@inline
def _points(own: int, theirs: Lanes) -> Lanes:
    return where(theirs < own, 2, lanes8(theirs == own))


@inline
def _note_before(own: int, combos: int, space: CompareSpace, before: Bytes) -> None:
    for row in range(0, combos, WIDTH):
        is_combo = load(_LANES, 0) < min(WIDTH, combos - row)
        store(before, row, where(is_combo, _points(own, load(space.strengths, row)), _BLOCKED))


@inline
def _compare(
    own: int, before: Bytes, combos: int, space: CompareSpace
) -> tuple[int, int, int, int]:
    """A hand's points, the weight of the combos left, and the points that it gained and lost."""
    if len(space.weights) > 0:
        return _compare_weighted(own, before, combos, space)
    all_points = all_live = all_held = all_best = 0
    for start in range(0, combos, _STRETCH):
        points = live = held = best = lanes8(0)
        for row in range(start, min(start + _STRETCH, combos), WIDTH):
            was = load(before, row) | load(space.blocked, row)
            is_live, now = was < _BLOCKED, _points(own, load(space.strengths, row))
            points = where(is_live, points + now, points)
            live = where(is_live, live + 1, live)
            held = where(is_live, held + was, held)
            best = where(is_live, best + greater(was, now), best)
        all_points, all_live = all_points + total(points), all_live + total(live)
        all_held, all_best = all_held + total(held), all_best + total(best)
    # A gain is max(was, now) - was, and a loss max(was, now) - now, so one sum serves both.
    return all_points, all_live, all_best - all_held, all_best - all_points


@inline
def _compare_weighted(
    own: int, before: Bytes, combos: int, space: CompareSpace
) -> tuple[int, int, int, int]:
    points = live = gains = losses = 0
    for combo in range(unsigned(combos)):
        was, theirs = signed(before[combo] | space.blocked[combo]), space.strengths[combo]
        now, weight = (theirs < own) + (theirs <= own), space.weights[combo] * (was < _BLOCKED)
        points += weight * now
        live += weight
        gains += weight * max(now - was, 0)
        losses += weight * max(was - now, 0)
    return points, live, gains, losses


@inline
def _write_potential(sums: Floats, hand: int, row: int, tally: Tally) -> None:
    """Every combo meets as many runouts, so HS splits the points into those held and not held."""
    fields, most = tally.fields, sums[hand, MOST_POINTS]
    held, lacking = most * fields[HS, row], most * (1 - fields[HS, row])
    fields[PPOT, row] = min(sums[hand, GAINS] / lacking, 1.0) if lacking > 0 else 0.0
    fields[NPOT, row] = min(sums[hand, LOSSES] / held, 1.0) if held > 0 else 0.0


@kernel
def compare_hands(
    batches: Batches,
    runouts: Runouts,
    opponent: Opponent,
    lookups: Lookups,
    space: CompareSpace,
    sums: Floats,
    tally: Tally,
) -> None:
    columns, hole = space.block.cards, len(space.cards)
    for batch, board in enumerate(batches.boards):
        rows, shown = (
            batches.rows[batches.starts[batch] : batches.stops[batch]],
            mask_of_cards(board),
        )
        combos = _list_combos(opponent, shown, space)
        first = _in_lanes(combos)  # The first hand's entry.
        for hand, row in enumerate(rows):
            for column in range(hole):
                space.cards[column, first + hand] = batches.hands[row, column]
        lay_cards(board, signed(0), columns)
        for place in range(len(board) * BLOCK, (len(columns) - 1 - hole) * BLOCK, WIDTH):
            store(columns, place, lanes8(NO_CARD))
        _rank(lookups, first + len(rows), space)
        _unblock(combos, space)
        for hand, row in enumerate(rows):
            own, before = space.strengths[first + hand], space.before[hand]
            _note_before(own, combos, space, before)
            _block(batches.hands[row], combos, space.cards, before)
            points, weight, _, _ = _compare(own, before, combos, space)
            tally.fields[HS, row], tally.fields[LIVE, row] = points / (2 * weight), weight
            sums[hand] = 0
        ranked = -1 if runouts.cards.shape[1] else runouts.classes[0]
        for runout, mask in enumerate(runouts.masks):
            if mask & shown:
                continue
            if runouts.classes[runout] != ranked:
                ranked = runouts.classes[runout]
                lay_cards(runouts.cards[runout], len(board), columns)
                _rank(lookups, first + len(rows), space)
            _unblock(combos, space)
            _block(runouts.cards[runout], combos, space.cards, space.blocked)
            for hand, row in enumerate(rows):
                if not mask & mask_of_cards(batches.hands[row]):
                    own, before = space.strengths[first + hand], space.before[hand]
                    points, weight, gains, losses = _compare(own, before, combos, space)
                    add_runout(points, weight, sums, hand, row, tally)
                    sums[hand, GAINS] += gains
                    sums[hand, LOSSES] += losses
        for hand, row in enumerate(rows):
            write_means(sums, hand, row, tally)
            _write_potential(sums, hand, row, tally)
