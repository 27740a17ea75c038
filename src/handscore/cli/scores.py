"""An itemised score, as a table and as JSON."""

from dataclasses import asdict

from handscore.cli.output import Cell, cards_text, table
from handscore.counting import Score


def show_score(score: Score) -> None:
    items: list[list[Cell]] = [
        [item.label.capitalize(), cards_text(item.cards), f"{item.points:,}"]
        for item in score.items
    ]
    table([*items, ["Total", "", f"{score.total:,}"]], align="<<>")


def score_json(score: Score) -> dict[str, object]:
    return {"total": score.total, "items": [asdict(item) for item in score.items]}
