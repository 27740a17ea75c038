"""Additive card keys: the sum of some cards' keys says all that ranking them needs.

From its low end, a key holds a count of each symbol, a count of each suit, and a bit for each card.
A symbol is a rank, the bug, or any other wild card. A wild card counts in every suit.
"""

from handscore.cards import JOKER, Card, rank_index, suit_index
from handscore.memo import Memo
from handscore.poker.game import Game

POOL = 7  # The most cards that one look-up ranks, here and in the kernels.
BUG, WILD = 13, 14  # The symbols after the ranks, which run from 0 to 12.

# Base 8 would hold the counts, but an odd base spreads the sums over a dict's slots.
_BASE = 9
UNITS = tuple(_BASE**symbol for symbol in range(WILD + 1))
SYMBOL_COUNTS = (1 << 48) - 1

# A suit's count takes four bits, and `suit_start` makes the top one a flag.
SUIT_UNITS = tuple(1 << 48 + 4 * suit for suit in range(4))
SUIT_FLAGS = 8 * sum(SUIT_UNITS)

# The gap below these takes the overflow of a whole table's cards. A card that repeats carries into
# another bit, so a sum has one bit for each card only if they all differ.
CARD_BITS = 67


def symbol_of(game: Game, card: Card) -> int:
    if card not in game.wild_cards:
        return rank_index(card)
    return BUG if card == JOKER and game.bug else WILD


def card_keys(game: Game) -> dict[int, int]:
    """The key of each card in the game's deck."""
    keys = {}
    for card in game.copies:
        suits = sum(SUIT_UNITS) if card in game.wild_cards else SUIT_UNITS[suit_index(card)]
        keys[int(card)] = UNITS[symbol_of(game, card)] + suits + (1 << CARD_BITS + card)
    return keys


def suit_start(needed: int) -> int:
    """What to add to a sum, so that the flag is set for each suit with at least `needed` cards."""
    return (8 - needed) * sum(SUIT_UNITS)


def _flagged(flags: int) -> tuple[int, ...]:
    return tuple(unit for unit in SUIT_UNITS if flags & 8 * unit)


# The units of the suits whose flags are set, by `total & SUIT_FLAGS`.
FLAGGED_SUITS = Memo(_flagged)


def _symbols_counted(counts: int) -> tuple[int, ...]:
    return tuple(s for s, unit in enumerate(UNITS) for _ in range(counts // unit % _BASE))


_PARTS = Memo(_symbols_counted)


def symbols_in(counts: int) -> tuple[int, ...]:
    """The multiset of symbols, lowest first. It is read in thirds, which repeat often."""
    low, middle = counts % UNITS[4], counts % UNITS[8]
    return _PARTS[low] + _PARTS[middle - low] + _PARTS[counts - middle]
