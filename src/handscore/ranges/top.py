"""Percentage ranges such as 15%: the top classes by equity against a random hand."""

from functools import cache
from itertools import accumulate

from handscore.errors import InputError
from handscore.poker.game import GAMES, Game
from handscore.ranges.classes import classes
from handscore.ranges.orders import ORDERS
from handscore.ranges.patterns import Pattern, count, deck_of
from handscore.wording import listing


def top_share(game: Game, least: float, most: float) -> tuple[Pattern, ...]:
    """The classes between two percentages, each rounded to the nearest class boundary."""
    if most > 100:
        raise InputError("is more than every hand. A share lies between 0% and 100%.")
    name = next((name for name in ORDERS if GAMES[name] == game), None)
    if name is None:
        raise InputError(
            f"needs an order of hands, and there is one only for {listing(list(ORDERS))}, with "
            "one deck and nothing wild. List the hands instead."
        )
    order, bounds = _order(name)
    start, end = (
        min(range(len(bounds)), key=lambda place: abs(bounds[place] - percent))
        for percent in (least, most)
    )
    return order[start:end]


@cache
def _order(name: str) -> tuple[tuple[Pattern, ...], list[float]]:
    """A game's classes, best first, and the percentage of all combos at each boundary."""
    deck = deck_of(GAMES[name])
    by_name = {str(pattern): pattern for pattern in classes(deck)}
    order = tuple(by_name[word] for word in ORDERS[name].split())
    totals = list(accumulate((count(deck, pattern) for pattern in order), initial=0))
    return order, [100 * total / totals[-1] for total in totals]
