"""Who won each deal of a file of deals, and the tally for each player."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from handscore.poker.comparison import Comparison
from handscore.poker.evaluation import Evaluation
from handscore.poker.winners import Seats


class HandName(NamedTuple):
    """What it takes to announce a hand."""

    category: str
    description: str


class DealResult(NamedTuple):
    """Who won the deal on a line, by position from 0, and with what.

    Only a split game has `low_winners` and a `low_hand`, and only when some hand qualifies.
    """

    line: int
    winners: Seats
    low_winners: Seats
    hand: HandName
    low_hand: HandName | None


@dataclass
class PlayerTally:
    """How one player did. In a split game, `wins` and `ties` are of the high half."""

    wins: int = 0
    ties: int = 0
    low_wins: int = 0
    low_ties: int = 0


def result_of(line: int, comparison: Comparison) -> DealResult:
    winners, low_winners = comparison.winners, comparison.low_winners
    best = comparison.evaluations[winners[0]]
    low = comparison.evaluations[low_winners[0]].low if low_winners else None
    return DealResult(line, winners, low_winners, _name(best), _name(low) if low else None)


def add_to_tally(tally: Sequence[PlayerTally], result: DealResult | Comparison) -> None:
    for seat in result.winners:
        if len(result.winners) == 1:
            tally[seat].wins += 1
        else:
            tally[seat].ties += 1
    for seat in result.low_winners:
        if len(result.low_winners) == 1:
            tally[seat].low_wins += 1
        else:
            tally[seat].low_ties += 1


def _name(hand: Evaluation) -> HandName:
    return HandName(hand.category, hand.description)
