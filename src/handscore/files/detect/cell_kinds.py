"""What a cell or a column's name looks like. These are guesses, used only to find the cards."""

import re
from collections.abc import Sequence
from functools import lru_cache

from handscore.cards import parse_cards
from handscore.cards.spellings import RANK_WORDS, SUIT_WORDS
from handscore.errors import InputError

_OWNER = r"(my|hero|player|poker|starting)?"
HAND_NAME = re.compile(rf"{_OWNER}(hands?|cards|holding|(hand|hole|pocket)(cards)?)")
CARD_NAME = re.compile(rf"{_OWNER}(card|(hole|pocket)(card)?|handcard|[ch])\d+")
BOARD_NAME = re.compile(r"(board|community)(cards)?|(table|shared)cards")
STREET_NAME = re.compile(r"(flop|turn|river|starter|cut)(cards?)?\d*|(board|community|b)(card)?\d+")
SUIT_NAME = re.compile(r"suit|^s(?=\d+$)")
RANK_NAME = re.compile(r"rank|value|^[rc](?=\d+$)")
ID_NAME = re.compile(
    r"(hand|deal|game|player|table)?(id|no|number)|seat"
)  # H1 and S2 are no cards.
LABEL = re.compile(r"([a-z])(\d{1,2})")  # A name such as c1, or a card with its suit first.

# What R, pandas, spreadsheets and databases write in a cell that has no value.
MISSING = ("NA", "NaN", "nan", "<NA>", "NULL", "null", "None", "\\N", "#N/A", "N/A", "n/a")

_NUMBER = re.compile(r"[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?", re.IGNORECASE)
_WORD = re.compile(r"[^\s,;\[\]()'\"-]+")
_DATE = re.compile(r"\d+([-/.])\d+\1\d+([ T][\d:.+Z-]+)?")
_LONGEST = 4_000


def plain(name: str) -> str:
    """A name without case, spaces or punctuation: "Hole Card #1" is "holecard1"."""
    return "".join(filter(str.isalnum, name.casefold()))


def is_known_name(cell: str) -> bool:
    """Whether a cell surely names a column of cards. "c1" may not: it is also an ace."""
    name = plain(cell)
    patterns = (HAND_NAME, CARD_NAME, BOARD_NAME, STREET_NAME)
    known = any(p.fullmatch(name) for p in patterns) or re.fullmatch(r"(suit|rank)\d*", name)
    return bool(known) and not re.fullmatch(r"[a-z]\d+", name)


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell.strip()))


def is_value(cell: str) -> bool:
    """Whether a cell is a number, a date or an NA, as a name seldom is."""
    return is_number(cell) or cell in MISSING or bool(_DATE.fullmatch(cell))


def is_rank_or_suit(cell: str) -> bool:
    word = cell.strip().lower()
    return is_number(word) or word in RANK_WORDS or word in SUIT_WORDS


@lru_cache(maxsize=4096)
def card_count(cell: str) -> int:
    """How many cards a cell holds, or 0 if any of it is unreadable."""
    try:
        return len(parse_cards(cell)) if len(cell) <= _LONGEST else 0
    except InputError:
        return 0


def is_like_cards(cell: str) -> bool:
    """Whether a cell holds cards, or would without a slip or two."""
    if card_count(cell):
        return True
    words = _WORD.findall(cell[:100])
    good = sum(1 for word in words if card_count(word) or card_count(word[:4]) == 2)
    return 2 * good > len(words) or (good > 0 and all(len(word) <= 3 for word in words))


def are_labels(cells: Sequence[str]) -> bool:
    """Whether cells count up, as names do: "id, c1, c2, c3", or the "0, 1, 2" of pandas."""
    if cells and list(cells) == [str(number) for number in range(len(cells))]:
        return True
    series: dict[str, list[int]] = {}
    for cell in cells:
        if label := LABEL.fullmatch(cell.lower()):
            series.setdefault(label[1], []).append(int(label[2]))
        elif is_number(cell) or is_like_cards(cell):
            return False
    counts_up = (sorted(n) == list(range(min(*n, 1), min(*n, 1) + len(n))) for n in series.values())
    return any(len(numbers) > 1 for numbers in series.values()) and all(counts_up)
