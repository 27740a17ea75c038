"""A hand's outs, by what they make, and how much of a range it beats after each next card."""

from handscore.cards import Card
from handscore.odds.outs import ONLY_A_TIE, Outs
from handscore.report.percentages import whole_percent
from handscore.report.tables import Cell, TextTable
from handscore.wording import sentence


def outs_table(result: Outs) -> TextTable:
    groups = {**result.groups, ONLY_A_TIE: result.ties}
    rows: list[list[Cell]] = [
        [sentence(name), str(len(cards)), cards] for name, cards in groups.items() if cards
    ]
    return TextTable(rows, align="<>")


def beats_table(result: Outs) -> TextTable:
    """The next cards by the share of the range that the hand then beats, best first."""
    halves = [half for half in (result.beats, result.low_beats) if half]
    groups: dict[tuple[str, ...], list[Card]] = {}
    for card in sorted(halves[0], key=lambda card: -sum(half[card] for half in halves)):
        groups.setdefault(tuple(whole_percent(half[card]) for half in halves), []).append(card)
    rows: list[list[Cell]] = [
        [*shares, sorted(cards, reverse=True)] for shares, cards in groups.items()
    ]
    titles = ["Beats high", "Beats low"] if result.low_beats else ["Beats"]
    return TextTable(rows, [*titles, "Next card"], align=">" * len(halves))
