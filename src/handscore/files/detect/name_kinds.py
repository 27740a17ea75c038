"""What a column's name says that it holds.

A name is a word for the hand or the board, perhaps a number or a letter, and the rest. With no
rest it is plain: "Hole Card #1", "hero_card_a", "board_flop". With one, it may be about anything:
"final_board", "flop_bet", "villain_hand".
"""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

UNNAMED = "column"  # Columns with no name are called column_1, column_2 and so on.
LONE_COLUMN = "hand"  # Unless there is only one.
NAMES_REMEMBERED = 8192  # More than a table may have columns.

# These patterns are for names that are `normalized`.
# Identifiers such as H1 and S2 are no cards.
ID_NAME = re.compile(r"(hand|deal|game|player|table)?(id|no|number)|seat")
# These are found anywhere in the name of a suit or rank column, such as "flop1suit" or "s1".
SUIT_WORD = re.compile(r"suit|^s(?=\d+$)")
RANK_WORD = re.compile(r"rank|value|^[rc](?=\d+$)")
# Cards that are out of play or only talked about are no board, and nor are those of a player.
NOT_DEALT_WORD = re.compile(r"best|dead|muck|discard|burn|outs|kicker|deck")
NO_BOARD_WORD = re.compile(
    r"hand|hole|holding|pocket|hero|mine|your|their|villain|opp|enemy|player|dealer|seat|^p\d"
    rf"|winn|show|{NOT_DEALT_WORD.pattern}"
)

_ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|1st|2nd|3rd|[4-7]th|left|right"
_WORD = re.compile(
    r"(?P<other>p(?:re|ost)flop|(?:player|seat|p)\d+)"
    r"|(?P<street>flop|turn|river|starter|cut(?=cards?|\d*$)|(?:4th|fourth|5th|fifth)(?=street)"
    r"|^(?:trn|riv|rvr)$)"
    r"|(?P<board>board|community|ontable|^(?:b|table)(?=\d+$)"
    r"|(?:table|shared|common|comm|public)(?=card|flop|turn|river))"
    r"|(?P<card>cards?)"
    r"|(?P<hand>hands?|holding|hole|pocket|(?:up|down)(?=card)|^(?:hc|h|c)(?=\d+$))"
    r"|(?P<owner>my|hero|player|poker|starting|^the)"
    rf"|(?P<number>{_ORDINALS}|\d+|(?:one|two|three|four|five|six|seven)$)"
    r"|."
)
_LETTERS = frozenset("abcdefg")  # As in card_a, up to the seven cards of stud.
# What we, Excel, DuckDB, pandas, Spark and R call a column that came with no heading.
_NO_NAME = re.compile(rf"(?i:{UNNAMED})[ _]?\d+|Unnamed: \d+|_c\d+|\.\.\.\d+|X(\.\d+)?")
_SUIT_OR_RANK_NAME = re.compile(r"(suit|rank)\d*")


class Street(IntEnum):
    """A part of the board, in the order of dealing."""

    WHOLE = 0
    FLOP = 1
    TURN = 2
    RIVER = 3
    STARTER = 4


_STREETS = {street.name.lower(): street for street in Street} | {
    "cut": Street.STARTER,
    "trn": Street.TURN,
    **dict.fromkeys(["riv", "rvr"], Street.RIVER),
    # In stud these are a player's own, so "street" stays as a rest and they start no board.
    **dict.fromkeys(["4th", "fourth"], Street.TURN),
    **dict.fromkeys(["5th", "fifth"], Street.RIVER),
}
# A letter may stand for anything, so it is its own rest, and starts no board either.
_INITIALS = {"t": Street.TURN, "r": Street.RIVER}


class Meaning(NamedTuple):
    """What a name says.

    Attributes:
        street: The part of the board that it names, if any.
        is_hand: Whether it is a plain name for the hand, or for one of its cards.
        rest: What else it says.
        series: The name without its number or letter, which the columns of one series share.
        is_numbered: Whether it has a number or a letter.
    """

    street: Street | None
    is_hand: bool
    rest: str
    series: str
    is_numbered: bool

    @property
    def is_board(self) -> bool:
        """Whether it is a plain name for the board, or for a part of it."""
        return self.street is not None and not self.rest


def normalized(name: str) -> str:
    """A name without case, spaces or punctuation: "Hole Card #1" is "holecard1"."""
    return "".join(filter(str.isalnum, name.casefold()))


@lru_cache(maxsize=NAMES_REMEMBERED)
def meaning(name: str) -> Meaning:
    words = [(word.lastgroup, word[0]) for word in _WORD.finditer(normalized(name))]
    numbers = [place for place, (kind, _) in enumerate(words) if kind == "number"]
    if numbers:
        del words[numbers[-1]]
    elif _ends_in_a_letter(words):
        numbers = [len(words) - 1]
        del words[-1]
    kinds = {kind for kind, _ in words}
    streets = [_STREETS[text] for kind, text in words if kind == "street"]
    street = max(streets, default=Street.WHOLE if "board" in kinds else None)
    street = _INITIALS.get(normalized(name), street)
    known = ("card", "owner", "hand") if street is None else ("card", "owner", "board", "street")
    rest = "".join(text for kind, text in words if kind not in known)
    is_hand = street is None and not rest and bool(kinds & {"card", "hand"})
    return Meaning(street, is_hand, rest, "".join(text for _, text in words), bool(numbers))


def _ends_in_a_letter(words: list[tuple[str | None, str]]) -> bool:
    """Whether the last letter stands alone, as in "card_a" or "a", and not as in "dead"."""
    if not words or words[-1][1] not in _LETTERS:
        return False
    return len(words) == 1 or words[-2][0] is not None


def is_named(pattern: re.Pattern[str], name: str) -> bool:
    return bool(pattern.fullmatch(normalized(name)))


def is_card_column_name(cell: str) -> bool:
    """Whether a cell surely names a column of cards. "c1" is also an ace, and "Hand 1" a label."""
    name, said = normalized(cell), meaning(cell)
    if re.fullmatch(r"([a-z]|table)\d+", name) or (
        said.is_numbered and said.series.endswith("hand")
    ):
        return False
    return said.is_hand or said.is_board or bool(_SUIT_OR_RANK_NAME.fullmatch(name))


def is_everyday_word(cell: str) -> bool:
    """Whether a name of cards may be data too: "flop" says when a hand was folded."""
    return bool(meaning(cell).street) or normalized(cell) == "card"


def unnamed_column(number: int) -> str:
    return f"{UNNAMED}_{number}"


def is_unnamed(name: str) -> bool:
    return bool(_NO_NAME.fullmatch(name))
