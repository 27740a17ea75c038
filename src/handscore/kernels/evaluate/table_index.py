"""How kernels see cards, and how a hand becomes a place in a table.

A face is a byte, `n0rrrrss`: a symbol `r`, a suit `s`, and `n` set if it has no suit of its
own. A natural card's face is its code. Symbols 0-12 are the ranks, then come the bug, a wild
card and no card, whose face is 255.

Without suits, a hand is a multiset of symbols. Its number in the combinatorial number system
(see `combinatorics/multisets.py`) finds it in a table. A flush is the multiset of its suit's
cards, in a second table.
"""

import numpy as np

from handscore.combinatorics.arrays import Bytes, Integers
from handscore.combinatorics.multisets import TERMS
from handscore.kernels.simd.blocks import BLOCK
from handscore.kernels.simd.compiling import inline
from handscore.kernels.simd.cpu import WIDEST
from handscore.kernels.simd.lanes import (
    Lanes,
    greater,
    join,
    joined_sum,
    lanes8,
    lanes16,
    lesser,
    load,
    pick,
    where,
)
from handscore.poker.tables.keys import BUG, WILD

NONE = WILD + 1  # The symbol of no card.
SUITLESS = 128
SUIT_BITS = SUITLESS | 3
LAG = WIDEST  # Look-ups trail the places by this many rows, so that the CPU does both at once.

_LOW, _HIGH = (TERMS & 255).astype(np.uint8), (TERMS >> 8 & 255).astype(np.uint8)
# If most cards have one suit, most agree on each of its two bits. A nibble counts each bit.
_SUIT_VOTES = np.array([0x00, 0x01, 0x10, 0x11] * 4, np.uint8)
_LOWER_SUITS = np.array([0x01, 0x10, 0, 0] * 4, np.uint8)
_UPPER_SUITS = np.array([0, 0, 0x01, 0x10] * 4, np.uint8)
_OTHER_SUIT = np.array([0, 255, 255, 255] * 4, np.uint8)


@inline
def seven(columns: Integers) -> tuple[int, ...]:
    """Column numbers as a tuple, which stays in registers."""
    return columns[0], columns[1], columns[2], columns[3], columns[4], columns[5], columns[6]


@inline
def faces_at(cards: Bytes, columns: tuple[int, ...], row: int) -> tuple[Lanes, ...]:
    """Seven columns of a block, from a row on."""
    a, b, c, d, e, f, g = columns
    return (
        load(cards, a * BLOCK + row),
        load(cards, b * BLOCK + row),
        load(cards, c * BLOCK + row),
        load(cards, d * BLOCK + row),
        load(cards, e * BLOCK + row),
        load(cards, f * BLOCK + row),
        load(cards, g * BLOCK + row),
    )


@inline
def symbol(face: Lanes) -> Lanes:
    return face >> 2 & 15


@inline
def sorted_pair(a: Lanes, b: Lanes) -> tuple[Lanes, Lanes]:
    return lesser(a, b), greater(a, b)


@inline
def sorted_symbols(faces: tuple[Lanes, ...]) -> tuple[Lanes, ...]:
    a, b, c, d, e, f, g = faces
    symbols = symbol(a), symbol(b), symbol(c), symbol(d), symbol(e), symbol(f), symbol(g)
    return sorted_seven(symbols)


@inline
def sorted_seven(values: tuple[Lanes, ...]) -> tuple[Lanes, ...]:
    """Lowest first, by the shortest sorting network."""
    a, b, c, d, e, f, g = values
    a, g = sorted_pair(a, g)
    c, d = sorted_pair(c, d)
    e, f = sorted_pair(e, f)
    a, c = sorted_pair(a, c)
    b, e = sorted_pair(b, e)
    d, g = sorted_pair(d, g)
    a, b = sorted_pair(a, b)
    c, f = sorted_pair(c, f)
    d, e = sorted_pair(d, e)
    b, c = sorted_pair(b, c)
    e, g = sorted_pair(e, g)
    c, d = sorted_pair(c, d)
    e, f = sorted_pair(e, f)
    b, c = sorted_pair(b, c)
    d, e = sorted_pair(d, e)
    f, g = sorted_pair(f, g)
    return a, b, c, d, e, f, g


@inline
def _term(place: int, symbols: Lanes) -> tuple[Lanes, Lanes]:
    return pick(_LOW[place], symbols), pick(_HIGH[place], symbols)


@inline
def number_of_two(low: Lanes, high: Lanes) -> Lanes:
    return low + pick(_LOW[1], high)


@inline
def _terms_of_four(a: Lanes, b: Lanes, c: Lanes, d: Lanes) -> tuple[tuple[Lanes, Lanes], ...]:
    return (number_of_two(a, b), lanes8(0)), _term(2, c), _term(3, d)


@inline
def number_of_four(a: Lanes, b: Lanes, c: Lanes, d: Lanes) -> Lanes:
    return joined_sum(_terms_of_four(a, b, c, d))


@inline
def number_of_five(symbols: tuple[Lanes, ...]) -> Lanes:
    """The number of the lowest five sorted symbols."""
    a, b, c, d, e, _, _ = symbols
    return joined_sum((*_terms_of_four(a, b, c, d), _term(4, e)))


@inline
def place_of(faces: tuple[Lanes, ...], suited: Lanes) -> Lanes:
    """Where seven faces are in a table."""
    return place_of_sorted(sorted_symbols(faces), suited)


@inline
def place_of_sorted(symbols: tuple[Lanes, ...], suited: Lanes) -> Lanes:
    """The table's row is the top symbol, plus 16 in a flush."""
    a, b, c, d, e, f, top = symbols
    number = joined_sum((*_terms_of_four(a, b, c, d), _term(4, e), _term(5, f)))
    return join(number, lanes16(top | where(suited, lanes8(16), 0)))


@inline
def commonest_suit(faces: tuple[Lanes, ...], needed: int) -> Lanes:
    """The suit that has `needed` cards, if any has. That must be more than half of them."""
    votes = lanes8(0)
    for face in faces:
        votes += pick(_SUIT_VOTES, face)
    return lanes8(votes & 15 >= needed) | where(votes >> 4 >= needed, lanes8(2), 0)


@inline
def flush_suit(faces: tuple[Lanes, ...], needed: int) -> Lanes:
    """The suit that has `needed` cards, which are 8 at most, or SUITLESS if none has."""
    lower = upper = lanes8(0x11 * (8 - needed))  # A nibble for each suit, which a flush takes to 8.
    for face in faces:
        lower, upper = lower + pick(_LOWER_SUITS, face), upper + pick(_UPPER_SUITS, face)
    suit = where(upper & 8 != 0, 2, where(upper >= 128, 3, lanes8(SUITLESS)))
    return where(lower & 8 != 0, 0, where(lower >= 128, 1, suit))


@inline
def in_flush(faces: tuple[Lanes, ...], suit: Lanes) -> tuple[Lanes, ...]:
    """No card in place of each natural card of another suit, unless the suit is SUITLESS.

    A face with no suit of its own stays in the flush.
    """
    a, b, c, d, e, f, g = faces
    return (
        a | pick(_OTHER_SUIT, a ^ suit),
        b | pick(_OTHER_SUIT, b ^ suit),
        c | pick(_OTHER_SUIT, c ^ suit),
        d | pick(_OTHER_SUIT, d ^ suit),
        e | pick(_OTHER_SUIT, e ^ suit),
        f | pick(_OTHER_SUIT, f ^ suit),
        g | pick(_OTHER_SUIT, g ^ suit),
    )


@inline
def only(face: Lanes, suit: Lanes, among: Lanes, wilds: bool) -> Lanes:
    """In the lanes flagged, no card in place of one that cannot join a flush of the suit."""
    other = among & (face & SUIT_BITS != suit)
    return where(other & (face < SUITLESS | BUG << 2) if wilds else other, 255, face)


@inline
def all_only(faces: tuple[Lanes, ...], suit: Lanes, among: Lanes, wilds: bool) -> tuple[Lanes, ...]:
    a, b, c, d, e, f, g = faces
    return (
        only(a, suit, among, wilds),
        only(b, suit, among, wilds),
        only(c, suit, among, wilds),
        only(d, suit, among, wilds),
        only(e, suit, among, wilds),
        only(f, suit, among, wilds),
        only(g, suit, among, wilds),
    )
