"""A range, less the combos that the board and the dead cards block."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from handscore.cards import Card, HandLike, spell
from handscore.poker.checks import BOARD, DEAD, check_deck, read_board, read_dead
from handscore.ranges.printing import shortened
from handscore.ranges.range import Range, totals
from handscore.report.grids import Grid, check_grid, has_grid, weight_grid
from handscore.report.percentages import rough_percent
from handscore.report.plots import Plot
from handscore.wording import counted


@dataclass(frozen=True)
class RangeReport:
    """A `whole` range, and the part that is `left` by some cards and by a choice of labels."""

    whole: Range
    board: tuple[Card, ...]
    dead: tuple[Card, ...]
    where: str | None
    left: Range

    @property
    def gone(self) -> tuple[Card, ...]:
        return self.board + self.dead

    def to_dict(self) -> dict[str, Any]:
        """What `handscore range --json` writes."""
        return self.left.to_dict()

    def headline(self) -> str:
        """The range and the cards removed. What is left would print as many single combos."""
        text = str(self.whole) or "No hands"
        if self.where is not None:
            return f"{text}{self.kept()} on {spell(self.board)}"
        return f"{text} without {spell(self.gone)}" if self.gone and self.whole else text

    def kept(self) -> str:
        return "" if self.where is None else f" with {' '.join(self.where.split())}"

    def summary(self) -> str:
        """The size of what is left, as in "6 combos: 0.5% of all hands"."""
        combos, weight, possible = totals(self.left)
        size = counted(combos, "combo")
        if weight != combos:
            size += f", {weight:,.2f} by weight"
        share = rough_percent(weight / possible if possible else 0.0)
        among = f"the hands without {spell(self.gone)}" if self.gone else "all hands"
        return f"{size}: {share} of {among}"

    def grid(self) -> Grid | None:
        """The weights of what is left, in a game of two-card hands."""
        return weight_grid(self.summary(), self.left) if has_grid(self.left.game) else None

    def plot(self) -> Plot:
        check_grid(self.left.game, "plot")
        return Plot(shortened(str(self.whole)), [weight_grid(self.summary(), self.left)])


def painted(hands: Range, weights: Mapping[str, float]) -> Range:
    """The range, with new weights for all the combos of some terms."""
    if not weights:
        return hands
    return hands - Range([*weights], game=hands.game) | Range(weights, game=hands.game)


def range_report(
    hands: Range, board: HandLike = (), *, dead: HandLike = (), where: str | None = None
) -> RangeReport:
    board_cards, dead_cards = read_board(hands.game, board), read_dead(dead)
    check_deck(hands.game, {BOARD: board_cards, DEAD: dead_cards})
    if where is None:
        left = hands.without(board_cards + dead_cards)
    else:
        left = hands.without(dead_cards).where(board_cards, where)
    return RangeReport(hands, board_cards, dead_cards, where, left)
