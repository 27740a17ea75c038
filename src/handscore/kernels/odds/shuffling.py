"""Dealing at random from a small deck, 32 deals at a time. Every deal counts the same."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from handscore.kernels.blocks import BLOCK, Bytes, Integers
from handscore.kernels.compiling import inline, kernel, step
from handscore.kernels.lanes import WIDTH, Lanes, lanes8, load, pick, store, where
from handscore.kernels.odds.chance import below, bits
from handscore.kernels.odds.showdown import Sheet

MAX_DECK = 128  # `pick` takes no higher place.

_ONE = np.uint64(1)


class Ranges(NamedTuple):
    """The combos of every seat, one after another, with Walker's alias table for each seat.

    A seat's entries are padded to a power of two, so that random bits choose one without bias.
    """

    seats: Integers  # Those with a choice of combos, in the order of dealing.
    starts: Integers  # Of each seat's entries, and then their end.
    sizes: Integers  # The cards in each seat's combos.
    bars: NDArray[np.uint64]  # Random bits at or over its bar take an entry's alias.
    aliases: NDArray[np.int32]
    masks: NDArray[np.uint64]  # Combos clash where these overlap.
    combos: Bytes


class Shuffle(NamedTuple):
    """Cards are dealt as places in the deck: first the ranges' combos, then the unknown cards."""

    key: np.uint64
    ranges: Ranges
    deck: Bytes  # In rows of 16.
    size: int
    columns: Integers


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
def draw_combo(ranges: Ranges, seat: int, random: np.uint64) -> np.uint64:
    start, end = np.uint64(ranges.starts[seat]), np.uint64(ranges.starts[np.uint32(seat + 1)])
    entry = start + (random & (end - start - _ONE))
    alias = np.uint64(ranges.aliases[entry])
    return entry if random < ranges.bars[entry] else alias


@step
def draw_apart(ranges: Ranges, key: np.uint64, picks: NDArray[np.int32], tries: int) -> int:
    """Draw every seat's combo, and start again on a clash. Gives the number of deals made."""
    row, drawn = np.uint64(0), 0
    while row < BLOCK and tries > 0:
        used = clashes = np.uint64(0)
        for seat in ranges.seats:
            combo, drawn = draw_combo(ranges, np.uint32(seat), bits(key, drawn)), drawn + 1
            picks[np.uint32(seat), row] = combo
            clashes |= used & ranges.masks[combo]
            used |= ranges.masks[combo]
        row += np.uint64(clashes == 0)
        tries -= 1
    return int(row)


@kernel
def deals_that_fit(ranges: Ranges, picks: NDArray[np.int32]) -> int:
    """How many of 1,024 tries have no clash."""
    return draw_apart(ranges, _ONE, picks, np.int64(BLOCK))


@step
def _lay_combos(ranges: Ranges, columns: Integers, sheet: Sheet) -> int:
    """Put each combo's cards in the block, as places among those left. Gives the columns used."""
    cards, laid = sheet.block.cards, 0
    for seat in ranges.seats:
        picks = sheet.picks[seat]
        for card in range(ranges.sizes[seat]):
            column = cards[columns[laid]]
            for row in range(np.uint64(BLOCK)):
                column[row] = ranges.combos[np.uint32(picks[row]), np.uint64(card)]
            for row in range(0, BLOCK, WIDTH):
                place = load(column, row)
                for earlier in range(laid):
                    place -= lanes8(place > load(cards, columns[earlier] * BLOCK + row))
                store(column, row, place)
            laid += 1
    return laid


@inline
def cards_at(deck: Bytes, size: int, places: Lanes) -> Lanes:
    cards = pick(deck[0], places)
    for start in range(16, size, 16):
        cards = where(places < start, cards, pick(deck[start >> 4], places))
    return cards


@step
def deal_unknown(
    deck: Bytes, size: int, columns: Integers, laid: int, key: np.uint64, cards: Bytes
) -> None:
    """Fill the columns after those that are laid, and turn them all into cards.

    Each card is first a place among those that earlier cards have left, so no draw can clash.
    Stepping back over the earlier cards, last first, makes it a place in the whole deck.
    """
    for turn in range(laid, len(columns)):
        left, own_key, column = size - turn, bits(key, turn), cards[columns[turn]]
        spare = 65536 % left
        for row in range(0, BLOCK, WIDTH):
            store(column, row, below(left, spare, own_key, row))
    for turn in range(len(columns) - 1, -1, -1):
        column = cards[columns[turn]]
        for earlier in range(turn - 1, -1, -1):
            taken = cards[columns[earlier]]
            for row in range(0, BLOCK, WIDTH):
                place = load(column, row)
                store(column, row, place + lanes8(place >= load(taken, row)))
        for row in range(0, BLOCK, WIDTH):
            store(column, row, cards_at(deck, size, load(column, row)))


def shuffle(dealer: Shuffle, start: int, sheet: Sheet) -> bool:
    key, laid = bits(dealer.key, start), 0
    if len(dealer.ranges.seats) > 0:
        draw_apart(dealer.ranges, bits(key, -1), sheet.picks, np.int64(1) << 62)
        laid = _lay_combos(dealer.ranges, dealer.columns, sheet)
    deal_unknown(dealer.deck, dealer.size, dealer.columns, laid, key, sheet.block.cards)
    return False
