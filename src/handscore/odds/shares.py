"""The answer to a question of equity."""

from dataclasses import dataclass, field
from typing import Any

from handscore.cards import Card
from handscore.cards.plain_data import field_data


@dataclass(frozen=True)
class Combo:
    """One hand of a range: its equity when it is held, and the chance that it is."""

    cards: tuple[Card, ...]
    equity: float
    frequency: float

    def to_dict(self) -> dict[str, Any]:
        """The combo as plain data."""
        return field_data(self)


@dataclass(frozen=True)
class Equity:
    """Each tuple has one entry to a player.

    equity: the average share of the pot. In a split game it is `high` plus `low`.
    win, tie: the chance of all of the pot, and of a part.
    stderr: the standard error of `equity`, which is 0 when it is exact.
    trials: the deals sampled, or all the deals there are, each counted by its weight.
    seed: what gives the same sample again. An exact answer has none.
    by_combo, by_card: each player's combos, and the equities after each next card, if asked for.
    """

    players: tuple[str, ...]
    equity: tuple[float, ...]
    win: tuple[float, ...]
    tie: tuple[float, ...]
    stderr: tuple[float, ...]
    exact: bool
    trials: int
    seed: int | None
    high: tuple[float, ...] | None = None
    low: tuple[float, ...] | None = None
    by_combo: tuple[tuple[Combo, ...], ...] | None = field(default=None, repr=False)
    by_card: dict[Card, tuple[float, ...]] | None = field(default=None, repr=False, hash=False)

    def to_dict(self) -> dict[str, Any]:
        """What `handscore equity --json` writes."""
        return field_data(self)

    def __str__(self) -> str:
        width, lines = max(map(len, self.players)), []
        for place, player in enumerate(self.players):
            line = f"{player:{width}}  {self.equity[place]:7.2%}"
            line += f"  win {self.win[place]:7.2%}  tie {self.tie[place]:7.2%}"
            if self.high and self.low:
                line += f"  high {self.high[place]:7.2%}  low {self.low[place]:7.2%}"
            lines.append(line)
        sampled = (
            f"{self.trials:,} trials, standard error {max(self.stderr):.3%}, seed {self.seed}."
        )
        return "\n".join([*lines, "Exact." if self.exact else sampled])
