"""The count of a whole hand."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from handscore.arguments import whole_number
from handscore.cards import DECK, Card, HandLike, check_one_deck, parse_cards
from handscore.cards.card import card_of
from handscore.cards.spellings import SUIT_LETTERS
from handscore.counting.combinations import kinds, pairs, runs
from handscore.counting.keys import CARD_KEYS, MASK, MASK_BITS, OTHER_SUITS, key_of, points_by_ranks
from handscore.counting.score import Item, Score, total_first

INVALID = -1

_SUITS = {
    form: suit
    for suit in SUIT_LETTERS
    for cased in (suit, suit.upper())
    for form in (cased, cased.encode())
}
_KEYS = {
    form: {rank: CARD_KEYS[card_of(rank, suit)] for rank in range(1, 14)}
    for form, suit in _SUITS.items()
}
_USUAL_RANKS = frozenset({list, tuple})
_USUAL_SUITS = frozenset({list, tuple, str})
_RANK_POINTS = points_by_ranks(runs, pairs)


def count(hand: HandLike) -> Score:
    """Count the runs, pairs and kinds of a hand.

    Each of the longest runs scores its length, each pair scores 2, and a hand that is all of one
    suit scores its size. The ace is low.

    Args:
        hand: From 0 to 52 cards of one deck, without jokers.

    Returns:
        The total, with an item for each combination that scores.

    Examples:
        >>> count("9H 10D JD 10C").total
        8
    """
    cards = parse_cards(hand)
    key = key_of(cards)
    if (key & MASK).bit_count() != len(cards):
        check_one_deck(cards)
    if not cards or not key & OTHER_SUITS[cards[0]]:
        return Score(count_items(cards))
    return total_first(Score, _RANK_POINTS[key >> MASK_BITS], count_items, cards)


def count_items(cards: Sequence[Card]) -> tuple[Item, ...]:
    return (*runs(cards), *pairs(cards), *kinds(cards))


def count_hand(ranks: object, suits: object, hand_size: object) -> int:
    """Count a hand that is given as parallel sequences of ranks and suits. It never raises.

    Args:
        ranks: Integers from 1 (ace) to 13 (king).
        suits: The letters c, d, h and s in either case, as a list, a string or bytes.
        hand_size: How many cards to count, from 0 to 52. Any later entries are ignored.

    Returns:
        The same total as `count`, or -1 for any bad input.

    Examples:
        >>> count_hand([9, 10, 11, 10], "HDDC", 4)
        8
        >>> count_hand([9, 14], "HD", 2)
        -1
    """
    try:
        if (total := _usual_total(ranks, suits, hand_size)) is not None:
            return total
        size = whole_number(hand_size, "hand_size", 0, len(DECK))
        if isinstance(ranks, str):
            return INVALID
        if isinstance(suits, bytes | bytearray | memoryview):
            suits = bytes(suits).decode("latin-1")
        return count(map(_card, _first(size, ranks), _first(size, suits))).total
    except Exception:  # The arguments can be anything, and so can what they raise.
        return INVALID


def _usual_total(ranks: Any, suits: Any, size: Any) -> int | None:
    """The total of plain lists that hold a sound hand of mixed suits. Otherwise None."""
    plain = type(size) is int and type(ranks) in _USUAL_RANKS and type(suits) in _USUAL_SUITS
    if not plain or not 0 < size <= len(ranks) or size > len(suits):
        return None
    key = 0
    for place in range(size):
        rank = ranks[place]
        if type(rank) is not int:  # True and 2.0 would pass in a look-up.
            return None
        key += _KEYS[suits[place]][rank]  # A bad card raises, as it would on the plain path.
    mask = key & MASK
    if mask.bit_count() != size or not mask & OTHER_SUITS[mask.bit_length() - 1]:
        return None
    return _RANK_POINTS[key >> MASK_BITS]


def _first(size: int, sequence: Any) -> list[Any]:
    ordered = hasattr(sequence, "__getitem__") and not isinstance(sequence, Mapping)
    if not ordered or len(sequence) < size:
        raise ValueError("not a sequence of that length")
    return list(islice(sequence, size))


def _card(rank: object, suit: str | bytes) -> Card:
    return card_of(whole_number(rank, "rank", 1, 13), _SUITS[suit])
