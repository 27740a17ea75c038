"""An itemised score, for `count` and for cribbage's show and play."""

from collections.abc import Iterator

from handscore.counting import Item, Score
from handscore.report.tables import Cell, TextTable

CARDS_PER_LINE = 12  # They take 35 columns, which leaves room in 80 for the label and the points.


def score_table(score: Score) -> TextTable:
    rows = [row for item in score.items for row in _item_rows(item)]
    return TextTable([*rows, ["Total", "", f"{score.total:,}"]], align="<<>")


def _item_rows(item: Item) -> Iterator[list[Cell]]:
    """Many cards continue on further lines, or they would push all the points off the screen."""
    yield [item.label.capitalize(), item.cards[:CARDS_PER_LINE], f"{item.points:,}"]
    for start in range(CARDS_PER_LINE, len(item.cards), CARDS_PER_LINE):
        yield ["", item.cards[start : start + CARDS_PER_LINE]]
