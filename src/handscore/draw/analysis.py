"""What a pay table gives back under best play."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import fsum
from typing import Any

from handscore.cards.plain_data import field_data


@dataclass(frozen=True)
class Analysis:
    """A pay table, with every deal played in the best way. Amounts are per coin.

    Attributes:
        name: The table's name.
        expected_return: The average payout. Above 1, the player has the edge.
        variance: The variance of one hand's payout.
        pays: Each row's pay, by its name, and then 0 for `"nothing"`.
        chances: The chance that a hand ends in each of those.
        returns: Each one's part of the return. They add up to `expected_return`.
    """

    name: str
    expected_return: float
    variance: float
    pays: dict[str, float] = field(hash=False)
    chances: dict[str, float] = field(hash=False)
    returns: dict[str, float] = field(hash=False)

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain data: what `handscore paytable NAME --json` writes."""
        return field_data(self)

    def __str__(self) -> str:
        return (
            f"{self.name} returns {self.expected_return:.4%} with best play. "
            f"The variance is {self.variance:,.2f}."
        )


def analysis_of(
    name: str, results: Sequence[str], pays: Sequence[float], chances: Sequence[float]
) -> Analysis:
    returns = [pay * chance for pay, chance in zip(pays, chances, strict=True)]
    mean = fsum(returns)
    variance = fsum(chance * (pay - mean) ** 2 for pay, chance in zip(pays, chances, strict=True))
    by_name = (dict(zip(results, column, strict=True)) for column in (pays, chances, returns))
    return Analysis(name, mean, variance, *by_name)
