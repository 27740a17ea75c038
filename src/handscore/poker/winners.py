"""Who wins a deal, and what part of the pot. `batch/winners.py` is the same rule for arrays.

A hand's standing is any value that is greater for the better hand, and false if the hand does
not qualify.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, TypeAlias

Seats: TypeAlias = tuple[int, ...]


def best_of(standings: Sequence[Any]) -> Seats:
    """The positions that tie for best. If no hand qualifies, they all do."""
    best = max(standings)
    return tuple([place for place, standing in enumerate(standings) if standing == best])


def best_qualified(standings: Sequence[Any]) -> Seats:
    """The positions that tie for best, or none if no hand qualifies."""
    return best_of(standings) if any(standings) else ()


def winners_of(first: Sequence[Any], second: Sequence[Any] = ()) -> tuple[Seats, Seats]:
    """The winners of each half of the pot. The first is always won, and the second may not be."""
    return best_of(first), best_qualified(second)


def share_of(place: int, halves: Sequence[Seats]) -> Fraction:
    """One position's part of the pot. A half that nobody wins goes to the other."""
    won = [half for half in halves if half]
    return sum((Fraction(1, len(half) * len(won)) for half in won if place in half), Fraction())
