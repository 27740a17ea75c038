"""Choices of labels, as in "top pair+, flush draw & !gutshot"."""

import re
from typing import NamedTuple

from handscore.errors import InputError
from handscore.poker.game import Game
from handscore.poker.labels import draws, made_hands
from handscore.poker.labels.draws import DRAWS
from handscore.poker.labels.made_hands import BY_CATEGORY, MADE_HANDS, made_hands_of
from handscore.poker.ranking import FOUR, FULL_HOUSE, HIGH_CARD, PAIR, THREE
from handscore.wording import did_you_mean, quote

MAX_QUERY = 1000

# Other names for a label, or for any of several.
ALIASES = {
    PAIR: BY_CATEGORY[PAIR],
    THREE: BY_CATEGORY[THREE],
    HIGH_CARD: BY_CATEGORY[HIGH_CARD],
    "any": MADE_HANDS,
    "air": (made_hands.NOTHING,),
    "boat": (FULL_HOUSE,),
    "quads": (FOUR,),
    "backdoor": (draws.BACKDOOR,),
    "oesd": (draws.OPEN_ENDED,),
    "open-ended straight draw": (draws.OPEN_ENDED,),
    "straight draw": (draws.GUTSHOT, draws.OPEN_ENDED, draws.WRAP),
}


class Condition(NamedTuple):
    """It holds for a hand with any of some labels, or if it is negated, with none of them."""

    labels: tuple[str, ...]
    is_negated: bool


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.lower()).removesuffix("s")


_MEANINGS = {label: (label,) for label in (*MADE_HANDS, *DRAWS)} | ALIASES
_NAMES = {_plain(name): name for name in _MEANINGS}


def read_query(query: object, game: Game) -> list[list[Condition]]:
    """The alternatives, each with the conditions that must all hold."""
    if not isinstance(query, str) or len(query) > MAX_QUERY:
        raise InputError(
            f'Give the labels as text of up to {MAX_QUERY:,} characters, such as "top pair+, '
            f'flush draw", not {quote(query)}.',
            option="where",
        )
    return [
        [_condition(word, number, game) for word in term.split("&")]
        for number, term in enumerate(query.split(","), 1)
    ]


def _condition(word: str, term: int, game: Game) -> Condition:
    word = word.strip()
    name = word.removeprefix("!").removesuffix("+").strip()
    if _plain(name) not in _NAMES:
        raise _fault(word, term, _unknown(name))
    labels = _MEANINGS[_NAMES[_plain(name)]]
    if word.endswith("+"):
        if labels[0] in DRAWS:
            raise _fault(word, term, "is a draw, and only made hands take a +. List each draw.")
        order = made_hands_of(game)
        labels = order[order.index(labels[0]) :]
    return Condition(labels, word.startswith("!"))


def _unknown(name: str) -> str:
    guess = did_you_mean(_plain(name), _NAMES, _NAMES.__getitem__)
    return (
        f'is not a label. {guess}Join labels with "," for or and "&" for and. '
        f"The labels: {', '.join([*MADE_HANDS, *DRAWS])}."
    )


def _fault(word: str, term: int, cause: str) -> InputError:
    return InputError(f"{quote(word)} (term {term}) {cause}", where={"term": term}, option="where")
