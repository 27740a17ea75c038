"""The count of a whole hand."""

from collections.abc import Mapping
from itertools import islice
from typing import Any

from handscore.arguments import whole_number
from handscore.cards import DECK, Card, HandLike, check_one_deck, parse_cards
from handscore.cards.card import card_of
from handscore.cards.spellings import SUIT_LETTERS
from handscore.counting.combinations import kinds, pairs, runs
from handscore.counting.score import Score

INVALID = -1

_SUITS = {
    form: suit
    for suit in SUIT_LETTERS
    for cased in (suit, suit.upper())
    for form in (cased, cased.encode())
}


def count(hand: HandLike) -> Score:
    """The runs, pairs and kinds of a hand from one deck.

    >>> count("9H 10D JD 10C").total
    8
    """
    cards = parse_cards(hand)
    check_one_deck(cards)
    return Score((*runs(cards), *pairs(cards), *kinds(cards)))


def count_hand(ranks: object, suits: object, hand_size: object) -> int:
    """The points of the first `hand_size` cards, or -1 for any bad input. It never raises.

    Ranks are 1 (ace) to 13 (king), and suits are c, d, h and s in either case.

    >>> count_hand([9, 10, 11, 10], "HDDC", 4)
    8
    """
    try:
        size = whole_number(hand_size, "hand_size", 0, len(DECK))
        if isinstance(ranks, str):
            return INVALID
        if isinstance(suits, bytes | bytearray | memoryview):
            suits = bytes(suits).decode("latin-1")
        return count(map(_card, _first(size, ranks), _first(size, suits))).total
    except Exception:  # The arguments can be anything, and so can what they raise.
        return INVALID


def _first(size: int, sequence: Any) -> list[Any]:
    ordered = hasattr(sequence, "__getitem__") and not isinstance(sequence, Mapping)
    if not ordered or len(sequence) < size:
        raise ValueError("not a sequence of that length")
    return list(islice(sequence, size))


def _card(rank: object, suit: str | bytes) -> Card:
    return card_of(whole_number(rank, "rank", 1, 13), _SUITS[suit])
