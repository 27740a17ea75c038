"""A ranking: the rule that orders hands."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from handscore.arguments import check_switch, whole_number
from handscore.cards.plain_data import field_data
from handscore.errors import InputError, marked, option
from handscore.wording import quote

HIGH_CARD = "high card"
PAIR = "pair"
TWO_PAIR = "two pair"
THREE = "three of a kind"
STRAIGHT = "straight"
FLUSH = "flush"
FULL_HOUSE = "full house"
FOUR = "four of a kind"
STRAIGHT_FLUSH = "straight flush"
FIVE = "five of a kind"

STANDARD = (
    HIGH_CARD, PAIR, TWO_PAIR, THREE, STRAIGHT, FLUSH, FULL_HOUSE, FOUR, STRAIGHT_FLUSH, FIVE,
)  # fmt: skip
BADUGI = ("one card", "two cards", "three cards", "badugi")
_BADUGI_NAMES = frozenset(BADUGI)

# The sizes of the groups of equal ranks in each category. All other cards are kickers.
GROUPS: dict[str, tuple[int, ...]] = {
    HIGH_CARD: (),
    PAIR: (2,),
    TWO_PAIR: (2, 2),
    THREE: (3,),
    FULL_HOUSE: (3, 2),
    FOUR: (4,),
    FIVE: (5,),
}

# The categories that each one contains. A hand takes the last listed category that it fits, so a
# category listed before one that it contains would never be made.
PARTS = {
    PAIR: (HIGH_CARD,),
    TWO_PAIR: (PAIR,),
    THREE: (PAIR,),
    STRAIGHT: (HIGH_CARD,),
    FLUSH: (HIGH_CARD,),
    FULL_HOUSE: (TWO_PAIR, THREE),
    FOUR: (THREE,),
    STRAIGHT_FLUSH: (HIGH_CARD, STRAIGHT, FLUSH),
    FIVE: (FOUR,),
}


@dataclass(frozen=True, kw_only=True)
class Ranking:
    """The rule that orders poker hands. `Ranking()` is standard high poker.

    A ranking is frozen and hashable. Rules that contradict each other raise `InputError`.

    Attributes:
        categories: The categories from lowest to highest, in low games too. Straights, flushes and
            straight flushes count only if they are listed. Five of a kind goes on top unless it is
            listed elsewhere.
        size: How many cards play, from 1 to 5.
        ace: `"high"`, `"low"` or `"both"`. With `"both"` the ace is high, and also plays low in
            the lowest straight.
        low: Whether the lowest hand wins.
        qualifier: A rank from 2 to 14, or None. A low hand must have no pair and no card above
            it. A high hand must have a pair of that rank or better.

    Examples:
        >>> from handscore import Game
        >>> Ranking(ace="high", low=True) == Game.named("2-7").ranking
        True
    """

    categories: Sequence[str] = STANDARD
    size: int = 5
    ace: Literal["high", "low", "both"] = "both"
    low: bool = False
    qualifier: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", whole_number(self.size, "size", 1, 5))
        with marked("categories"):
            object.__setattr__(self, "categories", _listed(self.categories, self.size))
        if not isinstance(self.ace, str) or self.ace not in ("high", "low", "both"):
            raise InputError(
                option("ace") + f' must be "high", "low" or "both", not {quote(self.ace)}.'
            )
        check_switch(self.low, "low")
        if self.qualifier is not None:
            object.__setattr__(self, "qualifier", whole_number(self.qualifier, "qualifier", 2, 14))
        with marked("categories"):
            if self.is_badugi:
                _check_badugi(self)
            else:
                _check_categories(self.categories, self.size)

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain data."""
        return field_data(self)

    @property
    def is_badugi(self) -> bool:
        return not _BADUGI_NAMES.isdisjoint(self.categories)

    @property
    def has_flushes(self) -> bool:
        return FLUSH in self.categories or STRAIGHT_FLUSH in self.categories


def _listed(categories: object, size: int) -> tuple[str, ...]:
    if not isinstance(categories, list | tuple):
        raise InputError(f"categories must be a list of names, not {quote(categories)}.")
    for name in categories:
        if not isinstance(name, str) or name not in STANDARD + BADUGI:
            raise InputError(f"{quote(name)} is no category. Choose from: {', '.join(STANDARD)}.")
        if categories.count(name) > 1:
            raise InputError(f"The categories list {name} twice. Keep one.")
    return (*categories, FIVE) if size == 5 and FIVE not in categories else tuple(categories)


def _check_badugi(ranking: Ranking) -> None:
    if ranking.categories != BADUGI or ranking.size != 4 or not ranking.low or ranking.qualifier:
        raise InputError(
            f"A badugi ranking has just the categories {', '.join(BADUGI)}, in that order. "
            "It is low, its size is 4, and it has no qualifier."
        )


def _check_categories(categories: Sequence[str], size: int) -> None:
    for name, groups in GROUPS.items():
        if sum(groups) <= size and name not in categories:
            raise InputError(
                f"The categories leave out {name}, which {size} cards can make. Add it."
            )
    for place, name in enumerate(categories):
        needed = sum(GROUPS[name]) if name in GROUPS else 3
        if needed > size:
            raise InputError(f"A hand of size {size} cannot make {name}. Take that category out.")
        for part in PARTS.get(name, ()):
            if part in categories[place:]:
                raise InputError(
                    f"The categories put {name} below {part}, which it contains, so no hand "
                    "would ever count as one. List the categories from lowest to highest."
                )
