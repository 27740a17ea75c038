"""A hand's outs, by what they make."""

from handscore.odds.outs import ONLY_A_TIE, Outs
from handscore.report.tables import Cell, TextTable
from handscore.wording import sentence


def outs_table(result: Outs) -> TextTable:
    groups = {**result.groups, ONLY_A_TIE: result.ties}
    rows: list[list[Cell]] = [
        [sentence(name), str(len(cards)), cards] for name, cards in groups.items() if cards
    ]
    return TextTable(rows, align="<>")
