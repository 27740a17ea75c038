"""Dealing at random from a small deck, many deals at a time. Every deal counts the same."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handscore.combinatorics.arrays import Bytes, Integers
from handscore.kernels.equity.random_numbers import MOST_BELOW, below, bits, fill_below
from handscore.kernels.equity.showdown import Workspace
from handscore.kernels.simd.blocks import BLOCK
from handscore.kernels.simd.compiling import inline, kernel, signed, step
from handscore.kernels.simd.lanes import WIDTH, Lanes, lanes8, lanes32, load, pick, store, where

MAX_DECK = 64  # Four tables of 16 cards, each of which one instruction picks from.

_ONE, _CLASH = np.uint64(1), np.uint64(63)


class AliasTables(NamedTuple):
    """The combos of every seat, one after another, with Walker's alias table for each seat.

    A seat's entries are padded to a power of two, so that random bits choose one without bias.
    """

    seats: Integers  # Those with a choice of combos, in the order of dealing.
    starts: Integers  # Of each seat's entries, and then their end.
    sizes: Integers  # The cards in each seat's combos.
    evens: Integers  # How many combos each seat has if they are equally likely, or else 0.
    bars: NDArray[np.uint64]  # Random bits at or over its bar take an entry's alias.
    aliases: NDArray[np.int32]
    masks: NDArray[np.uint64]  # Combos clash where these overlap.
    cards: Bytes  # One column per combo.


class UniformSampler(NamedTuple):
    """Cards are dealt as places in the deck: first the ranges' combos, then the unknown cards."""

    key: np.uint64
    ranges: AliasTables
    deck: Bytes  # In rows of 16.
    size: int
    columns: Integers


def in_sixteens(deck: Bytes) -> Bytes:
    return np.resize(deck, (MAX_DECK // 16, 16))


@kernel
def fill_aliases(loads: NDArray[np.float64], waiting: Integers, aliases: NDArray[np.int32]) -> None:
    """Vose's method: top up each entry under 1 from one over it. `loads` must average 1."""
    light, heavy = 0, len(loads)
    for entry in range(len(loads)):
        aliases[entry] = entry
        if loads[entry] < 1:
            waiting[light], light = entry, light + 1
        else:
            waiting[heavy - 1], heavy = entry, heavy - 1
    while light > 0 and heavy < len(loads):
        taker, giver = waiting[light - 1], waiting[heavy]
        aliases[taker] = giver
        loads[giver] -= 1 - loads[taker]
        if loads[giver] < 1:
            waiting[light - 1], heavy = giver, heavy + 1
        else:
            light -= 1


@inline
def draw_combo(ranges: AliasTables, start: int, end: int, random: np.uint64) -> np.uint64:
    entry = np.uint64(start) + (random & np.uint64(end - start - 1))
    alias = np.uint64(ranges.aliases[entry])
    return alias ^ (alias ^ entry) & -np.uint64(random < ranges.bars[entry])  # No branch to miss.


@inline
def _draw_combos(
    ranges: AliasTables, seat: int, key: np.uint64, count: np.uint64, combos: NDArray[np.uint32]
) -> None:
    start, end, even = ranges.starts[seat], ranges.starts[seat + 1], ranges.evens[seat]
    if 0 < even <= MOST_BELOW:  # With no weights there are no aliases to look up.
        for row in range(0, signed(count), WIDTH):
            store(combos, row, lanes32(below(even, key, row)) + start)
    else:
        for turn in range(count):
            combos[turn] = draw_combo(ranges, start, end, bits(key, turn))


@step
def draw_apart(ranges: AliasTables, key: np.uint64, space: Workspace, rounds: int) -> int:
    """Draw every seat's combo, and again in the deals that clash. Gives how many still do."""
    rows, combos, taken = space.block.places, space.block.bases, space.taken
    count, drawn = np.uint64(BLOCK), 0
    for turn in range(count):
        rows[turn], taken[turn] = turn, 0
    while count > 0 and rounds > 0:
        for seat in ranges.seats:
            _draw_combos(ranges, seat, bits(key, drawn), count, combos)
            picks, drawn = space.picks[seat], drawn + 1
            for turn in range(count):
                combo = picks[rows[turn]] = combos[turn]
                mask = ranges.masks[combo]
                taken[turn] |= mask | np.uint64(taken[turn] & mask != 0) << _CLASH
        clashes = np.uint64(0)
        for turn in range(count):
            row, clash = rows[turn], taken[turn] >> _CLASH
            rows[clashes], taken[turn], clashes = row, 0, clashes + clash
        count, rounds = clashes, rounds - 1
    return int(count)


@kernel
def deals_that_fit(ranges: AliasTables, space: Workspace) -> int:
    """How many of 1,024 tries have no clash."""
    return BLOCK - signed(draw_apart(ranges, _ONE, space, signed(1)))


@step
def _lay_combos(ranges: AliasTables, columns: Integers, space: Workspace) -> int:
    """Put each combo's cards in the block, as places among those left. Gives the columns used."""
    cards, laid = space.block.cards, 0
    for seat in ranges.seats:
        picks = space.picks[seat]
        for card in range(ranges.sizes[seat]):
            column, of_combo = cards[columns[laid]], ranges.cards[card]
            for row in range(np.uint64(BLOCK)):
                column[row] = of_combo[np.uint32(picks[row])]
            for row in range(0, BLOCK, WIDTH):
                place = load(column, row)
                for earlier in range(laid):
                    place -= lanes8(place > load(cards, columns[earlier] * BLOCK + row))
                store(column, row, place)
            laid += 1
    return laid


@inline
def cards_at(deck: Bytes, places: Lanes) -> Lanes:
    even = places & 16 == 0
    low = where(even, pick(deck[0], places), pick(deck[1], places))
    high = where(even, pick(deck[2], places), pick(deck[3], places))
    return where(places & 32 == 0, low, high)


@step
def deal_unknown(
    deck: Bytes, size: int, columns: Integers, laid: int, key: np.uint64, cards: Bytes
) -> None:
    """Fill the columns after those that are laid, and turn them all into cards."""
    for turn in range(laid, len(columns)):
        fill_below(size - turn, bits(key, turn), cards[columns[turn]])
    places_to_cards(deck, columns, cards)


@step
def places_to_cards(deck: Bytes, columns: Integers, cards: Bytes) -> None:
    """Each card is drawn as a place among those that earlier cards have left, so none can clash.

    Stepping back over the earlier cards, last first, makes it a place in the whole deck.
    """
    for turn in range(len(columns) - 1, -1, -1):
        column = cards[columns[turn]]
        for earlier in columns[:turn][::-1]:
            taken = cards[earlier]
            for row in range(0, BLOCK, WIDTH):  # Innermost, so that no step waits on the last.
                places = load(column, row)
                store(column, row, places + lanes8(places >= load(taken, row)))
        for row in range(0, BLOCK, WIDTH):
            store(column, row, cards_at(deck, load(column, row)))


@step
def sample_uniformly(dealer: UniformSampler, start: int, space: Workspace) -> None:
    key, laid = bits(dealer.key, start), 0
    if len(dealer.ranges.seats) > 0:
        draw_apart(dealer.ranges, bits(key, -1), space, signed(1) << 62)
        laid = _lay_combos(dealer.ranges, dealer.columns, space)
    deal_unknown(dealer.deck, dealer.size, dealer.columns, laid, key, space.block.cards)
