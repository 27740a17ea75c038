"""Every way to write a card as text, in lower case, with the code that it stands for."""

import re

from handscore.cards.codes import ACE, JOKER_CODE, code_of
from handscore.errors import InputError
from handscore.wording import quote

RANK_LETTERS = "23456789TJQKA"
SUIT_LETTERS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")
RANK_NAMES = {
    1: "ace", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight",
    9: "nine", 10: "ten", 11: "jack", 12: "queen", 13: "king", 14: "ace",
}  # fmt: skip

RANKS = (
    {letter.lower(): rank for rank, letter in enumerate(RANK_LETTERS, 2)}
    | {str(rank): rank for rank in range(2, 15)}
    | {"1": ACE}
)
SUITS = {
    mark: suit for marks in (SUIT_LETTERS, SUIT_SYMBOLS, "♧♢♡♤") for suit, mark in enumerate(marks)
}
RANK_WORDS = RANKS | {name: rank for rank, name in RANK_NAMES.items()} | {"deuce": 2, "trey": 3}
SUIT_WORDS = SUITS | {
    word: suit for suit, name in enumerate(SUIT_NAMES) for word in (name, name.removesuffix("s"))
}


# Unicode gives each suit a row, which starts at the ace and has a knight after the jack.
_PICTURES = {
    chr(row + column): code_of(rank, suit)
    for suit, row in enumerate((0x1F0D0, 0x1F0C0, 0x1F0B0, 0x1F0A0))
    for column, rank in ((1, ACE), *((n, n) for n in range(2, 12)), (13, 12), (14, 13))
}
_JOKERS = dict.fromkeys(("jk", "joker", "🃏", "🂿", "🃟"), JOKER_CODE)

RANK_FIRST = {r + s: code_of(RANKS[r], SUITS[s]) for r in RANKS for s in SUITS}
SUIT_FIRST = {s + r: code_of(RANKS[r], SUITS[s]) for r in RANKS for s in SUITS}
EITHER_ORDER = _PICTURES | _JOKERS
SPELLINGS = RANK_FIRST | SUIT_FIRST | EITHER_ORDER

# Emoji variation selectors, and the invisible marks that come along with pasted text.
INVISIBLE = "\ufe0e\ufe0f\ufeff\u200b"
PUNCTUATION = ",;-–—[](){}'\"‘’“”"

_VISIBLE = dict.fromkeys(map(ord, INVISIBLE))
_LETTER = rf"[^\s{re.escape(PUNCTUATION)}]"
_TOKEN = re.compile(rf"({_LETTER}+)(?:[\s-]+of[\s-]+({_LETTER}+))?", re.IGNORECASE)
_NO_SEPARATORS = "/\\|.:_+&"  # People try these, so they get a message of their own.
_LONGEST = max(map(len, SPELLINGS))
_LEADING_RANK = re.compile(r"1[0-4]|[1-9tjqka]", re.IGNORECASE | re.ASCII)

SUITS_HINT = "Suits are c, d, h and s."
RANKS_HINT = "Ranks are 2 to 10, T, J, Q, K and A."


def visible(text: str) -> str:
    return text if text.isascii() else text.translate(_VISIBLE)


def bad_card(written: object, position: int, fault: str) -> InputError:
    return InputError(f"{quote(written)} (card {position}) {fault}", where={"card": position})


def read_text(text: str, first: int = 1) -> list[int]:
    """The codes of all the cards in a text. Errors number the cards from `first`."""
    codes: list[int] = []
    for token, suit in _TOKEN.findall(visible(text)):
        if suit:
            codes.append(read_words(token, suit, f"{token} of {suit}", first + len(codes)))
        elif (code := SPELLINGS.get(token.lower())) is not None:
            codes.append(code)
        else:
            codes += _read_run(token, first + len(codes))
    return codes


def read_words(rank: str, suit: str, source: object, position: int) -> int:
    """The code of a card whose rank and suit are given separately."""
    if rank.lower() not in RANK_WORDS:
        raise bad_card(source, position, f"has no rank that I know. {RANKS_HINT}")
    if suit.lower() not in SUIT_WORDS:
        raise bad_card(source, position, f"has no suit that I know. {SUITS_HINT}")
    return code_of(RANK_WORDS[rank.lower()], SUIT_WORDS[suit.lower()])


def _read_run(run: str, first: int) -> list[int]:
    """Cards written without separators, as in "AsKs".

    All must put the rank first, or all the suit. Otherwise a stray letter would shift the rest.
    """
    if run.lower() in RANK_WORDS and run.lower() not in RANKS:  # "ace" is not Ac and an e.
        raise bad_card(run, first, f'has no suit. Write "{run} of spades".')
    codes: list[int] = []
    ruled_out: dict[str, int] = {}
    start = 0
    while start < len(run):
        piece = _longest_spelling(run, start)
        if not piece or piece in ruled_out:
            raise _unreadable(run, start, first + len(codes), turned=bool(piece))
        if piece not in EITHER_ORDER:
            ruled_out = SUIT_FIRST if piece in RANK_FIRST else RANK_FIRST
        codes.append(SPELLINGS[piece])
        start += len(piece)
    return codes


def _longest_spelling(run: str, start: int) -> str:
    pieces = (run[start : start + length].lower() for length in range(_LONGEST, 0, -1))
    return next((piece for piece in pieces if piece in SPELLINGS), "")


def _unreadable(run: str, start: int, position: int, *, turned: bool) -> InputError:
    rest = run[start:]
    rank = _LEADING_RANK.match(rest)
    after = rest[rank.end() :] if rank else rest
    if turned:
        fault = "changes the order of rank and suit. Keep one order, or put spaces between cards."
    elif rest[0] in _NO_SEPARATORS:
        fault = f"has a stray {quote(rest[0])}. Put only spaces or commas between cards."
    elif rest.isdecimal() and (after or not rank):
        fault = f"is not a card. A number in text is a rank, never a card code. {RANKS_HINT}"
    elif rank and not after:
        fault = f'has no suit. Write it right after the rank, as in "{rest}s". {SUITS_HINT}'
    elif rank and not after[0].isdecimal():
        fault = f"has no suit that I know. {SUITS_HINT}"
    elif rest[0].lower() in SUITS or rest[-1].lower() in SUITS:
        fault = f"has no rank that I know. {RANKS_HINT}"
    else:
        fault = 'is not a card. Write a rank and a suit, as in "As" or "10h".'
    inside = f" of {quote(run)}" if start else ""
    return InputError(f"{quote(rest)}{inside} (card {position}) {fault}", where={"card": position})
