"""The count of a show, as a player says it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from handscore.counting import Item

# The names of two, three and four cards of one rank, by their points.
OF_A_KIND = {2: "pair", 6: "three of a kind", 12: "four of a kind"}

_SMALL = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen",
)  # fmt: skip
_TENS = {2: "twenty", 3: "thirty", 4: "forty"}  # The best six cards score 46.


def aloud(items: Sequence[Item]) -> str:
    """Each scoring combination in words, with the running total."""
    if not items:
        return "nineteen, which is no score"  # No hand of four makes 19, so players say it for 0.
    total, calls = 0, []
    for words, points in _calls(items):
        total += points
        calls.append(f"{words} {_number(total)}")
    if len(calls) > 1 and items[-1].kind != "fifteen":
        calls[-1] = f"and {calls[-1]}"
    return ", ".join(calls)


def _calls(items: Sequence[Item]) -> Iterator[tuple[str, int]]:
    """What is called out: each fifteen alone, the pairs of a rank together, all runs together."""
    for kind, group in groupby(items, key=lambda item: item.kind):
        like = list(group)
        points = sum(item.points for item in like)
        if kind == "fifteen":
            yield from (("fifteen", item.points) for item in like)
        elif kind == "pair":
            for pairs in Counter(item.cards[0].rank for item in like).values():
                yield "a pair is" if pairs == 1 else f"{OF_A_KIND[2 * pairs]} is", 2 * pairs
        elif kind == "nobs":
            yield "one for his nobs is", points
        elif len(like) == 1:
            yield f"a {kind} of {_number(points)} is", points
        else:
            yield f"{_number(len(like))} runs of {_number(like[0].points)} are", points


def _number(number: int) -> str:
    if number < len(_SMALL):
        return _SMALL[number]
    tens, units = divmod(number, 10)
    return f"{_TENS[tens]}-{_SMALL[units]}" if units else _TENS[tens]
