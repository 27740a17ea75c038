"""The pay tables that have names, as the settings that `PayTable` takes."""

from dataclasses import replace
from typing import Any

from handscore.draw.rows import PayRow
from handscore.errors import InputError
from handscore.poker.ranking import (
    FIVE,
    FLUSH,
    FOUR,
    FULL_HOUSE,
    PAIR,
    STRAIGHT,
    STRAIGHT_FLUSH,
    THREE,
    TWO_PAIR,
)
from handscore.wording import did_you_mean, quote


def _plain(*categories: str) -> list[PayRow]:
    return [PayRow(category, 0) for category in categories]


_ROYALS = [
    PayRow("natural royal", 0, STRAIGHT_FLUSH, "A", wilds=(0,)),
    PayRow("wild royal", 0, STRAIGHT_FLUSH, "A"),
]
_TOP = [PayRow("royal flush", 0, STRAIGHT_FLUSH, "A"), *_plain(STRAIGHT_FLUSH)]
_MIDDLE = _plain(FOUR, FULL_HOUSE, FLUSH, STRAIGHT, THREE)
_BOTTOM = [*_MIDDLE, *_plain(TWO_PAIR), PayRow("jacks or better", 0, PAIR, "JQKA")]
_ACES, _SMALL = PayRow("four aces", 0, FOUR, "A"), PayRow("four 2s to 4s", 0, FOUR, "234")

_JACKS = [*_TOP, *_BOTTOM]
_BONUS = [*_TOP, _ACES, _SMALL, *_BOTTOM]
_DOUBLE_DOUBLE = [
    *_TOP,
    replace(_ACES, name="four aces with a 2 to 4", kicker="234"),
    _ACES,
    replace(_SMALL, name="four 2s to 4s with an ace to 4", kicker="A234"),
    _SMALL,
    *_BOTTOM,
]
_DEUCES = [
    _ROYALS[0],
    PayRow("four deuces", 0, wilds=(4,)),
    _ROYALS[1],
    *_plain(FIVE, STRAIGHT_FLUSH),
    *_MIDDLE,
]
_JOKER = [
    _ROYALS[0],
    *_plain(FIVE),
    _ROYALS[1],
    *_plain(STRAIGHT_FLUSH),
    *_MIDDLE,
    *_plain(TWO_PAIR),
    PayRow("kings or better", 0, PAIR, "KA"),
]


def _paying(rows: list[PayRow], *pays: int, **deck: Any) -> dict[str, Any]:
    return {"rows": [replace(row, pays=n) for row, n in zip(rows, pays, strict=True)], **deck}


NAMED = {
    "jacks-9/6": _paying(_JACKS, 800, 50, 25, 9, 6, 4, 3, 2, 1),
    "jacks-8/5": _paying(_JACKS, 800, 50, 25, 8, 5, 4, 3, 2, 1),
    "bonus-8/5": _paying(_BONUS, 800, 50, 80, 40, 25, 8, 5, 4, 3, 2, 1),
    "double-bonus-10/7": _paying(_BONUS, 800, 50, 160, 80, 50, 10, 7, 5, 3, 1, 1),
    "double-double-9/6": _paying(_DOUBLE_DOUBLE, 800, 50, 400, 160, 160, 80, 50, 9, 6, 4, 3, 1, 1),
    "deuces-full-pay": _paying(_DEUCES, 800, 200, 25, 15, 9, 5, 3, 2, 2, 1, wild="2"),
    "deuces-nsu": _paying(_DEUCES, 800, 200, 25, 16, 10, 4, 4, 3, 2, 1, wild="2"),
    "joker-kings": _paying(_JOKER, 800, 200, 100, 50, 20, 7, 5, 3, 2, 1, 1, jokers=1),
}


def letters_of(name: str) -> str:
    """A name without its case and punctuation."""
    return "".join(filter(str.isalnum, name[:100].lower()))


_NAMES = {letters_of(name): name for name in NAMED}


def standard_name(name: object) -> str:
    if not isinstance(name, str):
        raise InputError(
            f'A pay table is a name such as "jacks-9/6", or a PayTable, not {quote(name)}.',
            option="pays",
        )
    if (letters := letters_of(name)) in _NAMES:
        return _NAMES[letters]
    guess = did_you_mean(letters, _NAMES, _NAMES.__getitem__)
    raise InputError(
        f"I know no pay table called {quote(name)}. {guess}The tables: {', '.join(NAMED)}.",
        option="pays",
    )
