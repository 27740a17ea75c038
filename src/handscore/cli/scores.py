"""An itemised score, as a table and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict

from handscore.cli.output import Cell, cards_text, table
from handscore.counting import Item, Score

CARDS_TO_A_LINE = 12


def show_score(score: Score) -> None:
    rows = [row for item in score.items for row in _rows(item)]
    table([*rows, ["Total", "", f"{score.total:,}"]], align="<<>")


def _rows(item: Item) -> Iterator[list[Cell]]:
    """A great many cards run on to further lines, or they would push all points off the screen."""
    cards, step = item.cards, CARDS_TO_A_LINE
    yield [item.label.capitalize(), cards_text(cards[:step]), f"{item.points:,}"]
    for start in range(step, len(cards), step):
        yield ["", cards_text(cards[start : start + step])]


def score_json(score: Score) -> dict[str, object]:
    return {"total": score.total, "items": [asdict(item) for item in score.items]}
