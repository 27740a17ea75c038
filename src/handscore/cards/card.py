"""One playing card."""

from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex, TypeAlias

from handscore.arguments import as_integer
from handscore.cards.codes import ACE, JOKER_CODE, NO_CARD, code_of, rank_index, suit_index
from handscore.cards.mistakes import bad_card
from handscore.cards.objects import (
    as_pair,
    is_card_object,
    read_mapping,
    read_object,
    written_mappings,
)
from handscore.cards.spellings import RANK_LETTERS, SUIT_LETTERS
from handscore.cards.text import read_text, read_words
from handscore.errors import InputError
from handscore.wording import quote

CardLike: TypeAlias = str | SupportsIndex | tuple[int | str, int | str] | Mapping[str, Any]
HandLike: TypeAlias = str | SupportsIndex | Iterable[Any]

MAX_TEXT = 30_000


class Card(int):
    """A playing card. It is an `int`, the card code, so cards sort, hash and go into arrays.

    The code is `4 * (rank - 2) + suit`, with the suits c, d, h and s as 0 to 3. A joker is 52.
    `Card(card)` takes one card as text, as a `(rank, suit)` pair or as a code. Every card is
    truthy, even the two of clubs, whose code is 0.

    Examples:
        >>> Card("jack of diamonds") == Card("11d") == Card((11, "D")) == 37
        True
        >>> str(Card(51))
        'As'
    """

    __slots__ = ()

    def __new__(cls, card: CardLike) -> "Card":
        codes = read_entry(card)
        if len(codes) != 1:
            raise InputError(f'{quote(card)} holds {len(codes)} cards. Give one, such as "As".')
        return CARDS[codes[0]]

    @property
    def rank(self) -> int:
        """The rank with the ace high: 2 to 14, or 0 for a joker."""
        return 0 if self == JOKER_CODE else rank_index(self) + 2

    @property
    def low_rank(self) -> int:
        """The rank with the ace low, as `count_hand` takes it: 1 to 13, or 0 for a joker."""
        return 1 if self.rank == ACE else self.rank

    @property
    def suit(self) -> str:
        """The suit: `"c"`, `"d"`, `"h"` or `"s"`, or `""` for a joker."""
        return "" if self == JOKER_CODE else SUIT_LETTERS[suit_index(self)]

    def __bool__(self) -> bool:
        return True  # Even the two of clubs, whose code is 0.

    def __str__(self) -> str:
        return "Jk" if self == JOKER_CODE else RANK_LETTERS[rank_index(self)] + self.suit

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __format__(self, spec: str) -> str:
        as_number = spec.endswith(tuple("bdnoxX"))
        return format(int(self) if as_number else str(self), spec)

    def __reduce__(self) -> tuple[type["Card"], tuple[int]]:
        return Card, (int(self),)


CARDS = tuple(int.__new__(Card, code) for code in range(JOKER_CODE + 1))
DECK = CARDS[:JOKER_CODE]
JOKER = CARDS[JOKER_CODE]


def card_of(rank: int, suit: str) -> Card:
    """The card of a rank, the ace as 1 or 14, and a suit letter."""
    return CARDS[code_of(ACE if rank == 1 else rank, SUIT_LETTERS.index(suit))]


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def read_entry(entry: object, position: int = 1) -> list[int]:
    """The codes in one entry of a hand: text may hold several cards, and padding holds none."""
    if isinstance(entry, bytes):
        entry = entry.decode(errors="replace")
    if isinstance(entry, str):
        if len(entry) > MAX_TEXT:
            raise InputError(f"{quote(entry)} is too long: the limit is {MAX_TEXT:,} characters.")
        if (entries := written_mappings(entry)) is not None:
            return _read_entries(entries, position)
        return read_text(entry, position)
    if pair := as_pair(entry):
        return [read_words(*pair, entry, position)]
    if isinstance(entry, Mapping):
        return read_entry(read_mapping(entry, position), position)
    if is_card_object(entry):
        return [read_object(entry, position)]
    code = as_integer(entry)
    if code is None:
        raise bad_card(
            entry,
            position,
            'is not a card. Give text such as "As", a pair such as (14, "s"), '
            "or a whole-number card code.",
        )
    if code == NO_CARD:
        return []
    if not 0 <= code <= JOKER_CODE:
        raise bad_card(
            code,
            position,
            "is not a card code. "
            "Codes run from 0 (2c) to 51 (As); 52 is a joker and 255 is no card.",
        )
    return [code]


def _read_entries(entries: list[object], first: int) -> list[int]:
    codes: list[int] = []
    for entry in entries:
        if as_integer(entry) is not None:
            raise bad_card(entry, first + len(codes), "is a number in text, never a card code.")
        codes += read_entry(entry, first + len(codes))
    return codes
