"""Every way to write a card as text, in lower case, with the code that it stands for."""

from handscore.cards.codes import ACE, JOKER_CODE, code_of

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
PICTURES = {
    chr(row + column): code_of(rank, suit)
    for suit, row in enumerate((0x1F0D0, 0x1F0C0, 0x1F0B0, 0x1F0A0))
    for column, rank in ((1, ACE), *((n, n) for n in range(2, 12)), (13, 12), (14, 13))
}
JOKER_NAMES = dict.fromkeys(("jk", "joker", "🃏", "🂿", "🃟"), JOKER_CODE)

# A 0 is a ten only in a card's text. As a number in a pair or a column it could count from 0.
RANK_MARKS = RANKS | {"0": 10}
RANK_FIRST = {r + s: code_of(RANK_MARKS[r], SUITS[s]) for r in RANK_MARKS for s in SUITS}
SUIT_FIRST = {s + r: code_of(RANK_MARKS[r], SUITS[s]) for r in RANK_MARKS for s in SUITS}
EITHER_ORDER = PICTURES | JOKER_NAMES
SPELLINGS = RANK_FIRST | SUIT_FIRST | EITHER_ORDER

# Emoji variation selectors, and the invisible marks that come along with pasted text.
INVISIBLE = "\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060\u202a\u202c"
JOINERS = "-–—_."  # These may also stand inside a card, as spaces may: "ace_of_spades", "10 h".
PUNCTUATION = JOINERS + ",;/\\|&[](){}'\"`‘’“”"

# A phone offers the red heart before the suit.
_VISIBLE = dict.fromkeys(map(ord, INVISIBLE)) | {ord("❤"): "♥"}

SUITS_HINT = "Suits are c, d, h and s."
RANKS_HINT = "Ranks are 2 to 10, T, J, Q, K and A."


def visible(text: str) -> str:
    return text if text.isascii() else text.translate(_VISIBLE)
