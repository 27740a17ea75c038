"""The number of hands in each category, with its share and its odds."""

from dataclasses import dataclass
from typing import Any

from handscore.odds.frequencies import frequencies
from handscore.poker.descriptions import best_first
from handscore.poker.game import Game
from handscore.report.tables import Bar, Cell, TextTable
from handscore.wording import sentence


@dataclass(frozen=True)
class FrequencyReport:
    """How many hands of `cards` cards there are in each category."""

    game: Game
    cards: int
    counts: dict[str, int]

    @property
    def total(self) -> int:
        return sum(self.counts.values())

    def to_dict(self) -> dict[str, Any]:
        """What `handscore frequencies --json` writes."""
        return {"cards": self.cards, "total": self.total, "frequencies": dict(self.counts)}

    def table(self) -> TextTable:
        """The best category comes first."""
        most = max(self.counts.values())
        rows: list[list[Cell]] = []
        for category in best_first(self.game.ranking):
            hands = self.counts[category]
            row: list[Cell] = [sentence(category), f"{hands:,}"]
            if hands:
                row += [_share(hands, self.total), _odds(hands, self.total), Bar(hands / most)]
            rows.append(row)
        rows.append([f"All {self.cards}-card hands", f"{self.total:,}"])
        return TextTable(rows, ["Category", "Hands", "Share", "Odds against"], align="<>>>")


def frequency_report(game: Game, cards: int | None = None) -> FrequencyReport:
    """`frequencies`, with the size of hand that it counted."""
    counts = frequencies(game, cards)
    return FrequencyReport(game, cards or game.ranking.size, counts)


def _share(hands: int, total: int) -> str:
    percentage = 100 * hands / total
    return f"{percentage:.4f}%" if percentage >= 0.0001 else "<0.0001%"


def _odds(hands: int, total: int) -> str:
    against = (total - hands) / hands
    if against >= 100:
        return f"{against:,.0f} to 1"
    if against >= 0.1:
        return f"{against:.2f} to 1"
    return f"{against:.2g} to 1"
