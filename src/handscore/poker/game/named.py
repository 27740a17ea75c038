"""The games that have names, as the settings that `Game` takes."""

from dataclasses import replace
from typing import Any, TypeAlias

from handscore.errors import InputError
from handscore.poker.ranking import (
    BADUGI,
    FLUSH,
    FOUR,
    FULL_HOUSE,
    GROUPS,
    HIGH_CARD,
    PAIR,
    STRAIGHT,
    STRAIGHT_FLUSH,
    THREE,
    TWO_PAIR,
    Ranking,
)
from handscore.wording import did_you_mean, quote

ACE_TO_FIVE = Ranking(categories=tuple(GROUPS), ace="low", low=True)
EIGHT_OR_BETTER = replace(ACE_TO_FIVE, qualifier=8)
DEUCE_TO_SEVEN = Ranking(ace="high", low=True)
FOUR_SUITS_LOW = Ranking(categories=BADUGI, size=4, ace="low", low=True)
THREE_CARD = Ranking(categories=(HIGH_CARD, PAIR, FLUSH, STRAIGHT, THREE, STRAIGHT_FLUSH), size=3)
FLUSH_OVER_FULL_HOUSE = Ranking(
    categories=(HIGH_CARD, PAIR, TWO_PAIR, THREE, STRAIGHT, FULL_HOUSE, FLUSH, FOUR, STRAIGHT_FLUSH)
)
THREE_OVER_STRAIGHT = Ranking(
    categories=(HIGH_CARD, PAIR, TWO_PAIR, STRAIGHT, THREE, FULL_HOUSE, FLUSH, FOUR, STRAIGHT_FLUSH)
)
SIXES_UP = "6789TJQKA"

Settings: TypeAlias = dict[str, Any]

NAMED: dict[str, Settings] = {
    "poker": {},
    "holdem": {"hole": 2, "board": 5},
    "stud": {"hole": 7, "board": 0, "stud": True},
    "omaha": {"hole": 4, "board": 5, "must_play": 2},
    "omaha5": {"hole": 5, "board": 5, "must_play": 2},
    "omaha6": {"hole": 6, "board": 5, "must_play": 2},
    "omaha8": {"hole": 4, "board": 5, "must_play": 2, "split": EIGHT_OR_BETTER},
    "omaha5-8": {"hole": 5, "board": 5, "must_play": 2, "split": EIGHT_OR_BETTER},
    "stud8": {"hole": 7, "board": 0, "stud": True, "split": EIGHT_OR_BETTER},
    "shortdeck": {"hole": 2, "board": 5, "ranks": SIXES_UP, "ranking": FLUSH_OVER_FULL_HOUSE},
    "shortdeck-trips": {"hole": 2, "board": 5, "ranks": SIXES_UP, "ranking": THREE_OVER_STRAIGHT},
    "razz": {"hole": 7, "board": 0, "stud": True, "ranking": ACE_TO_FIVE},
    "a-5": {"hole": 5, "board": 0, "ranking": ACE_TO_FIVE},
    "2-7": {"hole": 5, "board": 0, "ranking": DEUCE_TO_SEVEN},
    "badugi": {"hole": 4, "board": 0, "ranking": FOUR_SUITS_LOW},
    "threecard": {"hole": 3, "board": 0, "ranking": THREE_CARD},
}

ALIASES = {
    "poker": ("high", "draw", "five-card draw", "5-card draw"),
    "holdem": ("texas hold'em", "texas", "nlh", "nlhe", "lhe"),
    "stud": ("seven-card stud", "7-card stud", "7stud"),
    "omaha": ("plo", "plo4", "omaha4", "omaha high", "pot-limit omaha"),
    "omaha5": ("plo5", "five-card omaha", "5-card omaha"),
    "omaha6": ("plo6", "six-card omaha", "6-card omaha"),
    "omaha8": ("plo8", "o8", "omaha hi-lo", "omaha high-low"),
    "omaha5-8": ("big-o", "plo5-8"),
    "stud8": ("stud hi-lo", "stud high-low"),
    "shortdeck": ("6+", "six plus", "6+ hold'em", "short deck hold'em"),
    "a-5": ("ace-to-five", "california lowball"),
    "2-7": ("deuce-to-seven", "kansas city lowball", "2-7 triple draw", "2-7 single draw"),
    "threecard": ("3-card", "three-card poker", "3-card poker"),
}


def _plain(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


_NAMES = {_plain(alias): name for name in NAMED for alias in (name, *ALIASES.get(name, ()))}


def standard_name(name: object) -> str:
    """The key in NAMED of a name or alias, whatever its case and punctuation."""
    if not isinstance(name, str):
        raise InputError(
            f'A game is a name such as "holdem", or a Game, not {quote(name)}.', option="game"
        )
    plain = _plain(name[:100])
    if plain in _NAMES:
        return _NAMES[plain]
    guess = did_you_mean(plain, _NAMES, _NAMES.__getitem__)
    raise InputError(
        f"I know no game called {quote(name)}. {guess}The games: {', '.join(NAMED)}.", option="game"
    )
