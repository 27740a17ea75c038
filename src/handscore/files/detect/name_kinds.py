"""What a column's name says that it holds. The patterns are for names that are `normalized`."""

import re
from collections.abc import Iterable

_OWNER = r"(my|hero|player|poker|starting)?"
HAND_NAME = re.compile(rf"{_OWNER}(hands?|cards|holding|(hand|hole|pocket)(cards)?)")
CARD_NAME = re.compile(rf"{_OWNER}(card|(hole|pocket)(card)?|handcard|[ch])\d+")
BOARD_NAME = re.compile(r"(board|community)(cards)?|(table|shared)cards")
STREET_NAME = re.compile(r"(flop|turn|river|starter|cut)(cards?)?\d*|(board|community|b)(card)?\d+")
NUMBERED_BOARD_NAME = re.compile(r"(board|b)\d+")  # One card of the board, or one of two boards.
# Identifiers such as H1 and S2 are no cards.
ID_NAME = re.compile(r"(hand|deal|game|player|table)?(id|no|number)|seat")

# These are found anywhere in the name of a suit or rank column, such as "flop1suit" or "s1".
SUIT_WORD = re.compile(r"suit|^s(?=\d+$)")
RANK_WORD = re.compile(r"rank|value|^[rc](?=\d+$)")
BOARD_WORD = re.compile("board|community|flop|turn|river")

UNNAMED = "column"  # Columns with no name are called column_1, column_2 and so on.
LONE_COLUMN = "hand"  # Unless there is only one.

_SUIT_OR_RANK_NAME = re.compile(r"(suit|rank)\d*")
_CARD_COLUMN_NAMES = (HAND_NAME, CARD_NAME, BOARD_NAME, STREET_NAME, _SUIT_OR_RANK_NAME)


def normalized(name: str) -> str:
    """A name without case, spaces or punctuation: "Hole Card #1" is "holecard1"."""
    return "".join(filter(str.isalnum, name.casefold()))


def is_named(pattern: re.Pattern[str], name: str) -> bool:
    return bool(pattern.fullmatch(normalized(name)))


def named(pattern: re.Pattern[str], names: Iterable[str]) -> list[str]:
    return [name for name in names if is_named(pattern, name)]


def is_card_column_name(cell: str) -> bool:
    """Whether a cell surely names a column of cards. "c1" may not: it is also an ace."""
    name = normalized(cell)
    if re.fullmatch(r"[a-z]\d+", name):
        return False
    return any(pattern.fullmatch(name) for pattern in _CARD_COLUMN_NAMES)


def unnamed_column(number: int) -> str:
    return f"{UNNAMED}_{number}"


def stem(name: str) -> str | None:
    """The name of a numbered column without its number, or None if it has no number."""
    numbered = re.fullmatch(r"(.*?)\d+", normalized(name))
    return numbered[1] if numbered else None
