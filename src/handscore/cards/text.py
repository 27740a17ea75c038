"""Cards from text, however it is spaced or joined.

Text is cut into pieces: ranks, suits, jokers, "of" and "and". Each rank pairs with the suit beside
it. Cards that run together keep one order of the two, or a stray letter would shift all the rest.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from handscore.cards.codes import code_of
from handscore.cards.mistakes import bad_card, look_alike, unreadable
from handscore.cards.spellings import (
    EITHER_ORDER,
    JOINERS,
    PUNCTUATION,
    RANK_MARKS,
    RANK_WORDS,
    RANKS_HINT,
    SPELLINGS,
    SUIT_LETTERS,
    SUIT_NAMES,
    SUIT_WORDS,
    SUITS,
    SUITS_HINT,
    visible,
)

_RANKS = RANK_WORDS | RANK_MARKS
_NAMES = sorted([*_RANKS, *SUIT_WORDS, *EITHER_ORDER, "of", "and"], key=len, reverse=True)
_PIECE = re.compile("|".join([*_NAMES, "."]), re.IGNORECASE)
# A word, or a mark that no card can span.
_WORD = re.compile(rf"(?P<word>[^\s{re.escape(PUNCTUATION)}]+)|[^\s{re.escape(JOINERS)}]|[\t\r\n]")
# In a range, a plus at the end of a term means "or better", so only one in between parts cards.
_PLUS = re.compile(r"(?<=[^\s+])( ?)\+\1(?=[^\s+,;)\]}'\"’”])")
# Words around a card: Card("As"), "the ace of spades", and the colons of a chat's :spades:.
_WRAPPING = re.compile(
    rf"\bCard(?=\()|\bthe\s(?=\w++\sof\s)|:({'|'.join(SUIT_NAMES)}):", re.IGNORECASE
)
_NAMED_TWICE = re.compile(r"\b(\w++) of (\w++) \((\w\w)\)", re.IGNORECASE)
_PRINTED_PAIR = re.compile(r"""[(\[]['"]?(\w++)['"]?, ?['"]?(\w++|[^\w\s])['"]?[)\]]""")


class _Half(NamedTuple):
    """A rank or a suit that waits for its partner, and where it stands in its word."""

    name: str
    word: str
    start: int


def read_text(text: str, first: int = 1) -> list[int]:
    """The codes of all the cards in a text. Errors number the cards from `first`."""
    text = _unwrapped(visible(text))
    words = _WORD.findall(_PLUS.sub(",", text) if "+" in text else text)
    reader = _Reader(first)
    for word, following in pairwise([*words, ""]):
        reader.read(word, following)
    reader.end_card()
    return reader.codes


def read_words(rank: str, suit: str, source: object, position: int) -> int:
    """The code of a card whose rank and suit are given apart."""
    if rank.lower() not in RANK_WORDS:
        raise bad_card(source, position, f"has no rank that I know. {RANKS_HINT}")
    if suit.lower() not in SUIT_WORDS:
        raise bad_card(source, position, f"has no suit that I know. {SUITS_HINT}")
    return code_of(RANK_WORDS[rank.lower()], SUIT_WORDS[suit.lower()])


def _unwrapped(text: str) -> str:
    """Without what programs and chats put around a card. Usual text is spared the searches."""
    if "(" in text or "[" in text:
        text = _PRINTED_PAIR.sub(_pair_as_card, _NAMED_TWICE.sub(_named_once, text))
    if "(" in text or ":" in text or "the" in text.lower():
        text = _WRAPPING.sub(lambda match: f" {match[1]} " if match[1] else "", text)
    return text


def _named_once(match: re.Match[str]) -> str:
    """pokerkit prints one card as "ACE OF SPADES (As)"."""
    rank, suit, short = map(str.lower, match.groups())
    is_card = rank in RANK_WORDS and suit in SUIT_WORDS
    agree = is_card and SPELLINGS.get(short) == code_of(RANK_WORDS[rank], SUIT_WORDS[suit])
    return match[3] if agree else match[0]


def _pair_as_card(match: re.Match[str]) -> str:
    """A pair such as (14, 's'), as Python or JSON writes it."""
    rank, suit = map(str.lower, match.groups())
    return f"({rank} of {suit})" if rank in RANK_WORDS and suit in SUIT_WORDS else match[0]


class _Reader:
    def __init__(self, first: int) -> None:
        self.first = first
        self.codes: list[int] = []
        self.half: _Half | None = None
        self.after_of = False
        self.rank_first: bool | None = None  # The order of the cards that run together so far.

    @property
    def position(self) -> int:
        return self.first + len(self.codes)

    def read(self, word: str, following: str) -> None:
        """An empty word stands for a comma or the like."""
        if not word:
            self.end_card()
        elif self.half is None and word.lower() in SPELLINGS:
            self.codes.append(SPELLINGS[word.lower()])
        elif following.lower() == "of" and not _ends_in_a_rank(word):
            raise bad_card(word, self.position, f"has no rank that I know. {RANKS_HINT}")
        else:
            if self.half is None:
                self.rank_first = None
            for piece in _PIECE.finditer(word):
                self._take(_Half(piece[0].lower(), word, piece.start()))

    def end_card(self) -> None:
        if self.half:
            raise unreadable(self.half.word, self.half.start, self.position)

    def _take(self, piece: _Half) -> None:
        if self.half is None:
            self._begin(piece)
        elif piece.name == "of" and self.half.name in _RANKS and not self.after_of:
            self.after_of = True
        else:
            self.codes.append(self._paired(self.half, piece))
            self.half, self.after_of = None, False

    def _begin(self, piece: _Half) -> None:
        if piece.name in EITHER_ORDER:
            self.codes.append(EITHER_ORDER[piece.name])
        elif piece.name in _RANKS or piece.name in SUIT_WORDS:
            self.half = piece
        elif piece.name != "and" or not self.codes:
            raise unreadable(piece.word, piece.start, self.position)

    def _paired(self, one: _Half, other: _Half) -> int:
        rank_first = one.name in _RANKS
        rank, suit = (one, other) if rank_first else (other, one)
        if self.after_of and not _is_whole_suit(other):
            written = f"{one.word[one.start :]} of {other.word}" if not other.start else one.word
            raise bad_card(written, self.position, f"has no suit that I know. {SUITS_HINT}")
        if rank.name not in _RANKS or suit.name not in SUIT_WORDS:
            if not other.start and look_alike(other.word[:1]):
                raise unreadable(other.word, 0, self.position)
            raise unreadable(one.word, one.start, self.position)
        if not self.after_of and _is_other_english(one, other):
            fault = 'is not one card. Write one as in "ace of spades".'
            raise bad_card(one.word if other.start else f"a {other.word}", self.position, fault)
        if self.rank_first not in (None, rank_first):
            fault = (
                "changes the order of rank and suit. Keep one order, or put spaces between cards."
            )
            raise unreadable(one.word, one.start, self.position, fault)
        self.rank_first = rank_first
        return code_of(_RANKS[rank.name], SUIT_WORDS[suit.name])


def _is_other_english(one: _Half, other: _Half) -> bool:
    """Neither "aces" nor "a spade" is the ace of spades, and "sten" is no ten."""
    if other.start:
        names = (one.name, other.name)
        return any(name in set(SUIT_LETTERS) for name in names) and any(
            name in _RANKS and name not in RANK_MARKS for name in names
        )
    return one.word.lower() == "a" and f"{other.name}s" in SUIT_NAMES


def _ends_in_a_rank(word: str) -> bool:
    pieces = _PIECE.findall(word.lower())
    return pieces[-1] in _RANKS and set(pieces) <= set(_NAMES)


def _is_whole_suit(piece: _Half) -> bool:
    """The c of "cups" is not one."""
    goes_on = piece.name in SUITS and piece.word[piece.start + 1 :].isalpha()
    return piece.name in SUIT_WORDS and not goes_on
