"""A judged hand, as cells of a table and as JSON."""

from rich.text import Text

from handscore.cli.output import Cell, cards_text
from handscore.poker.evaluation import Evaluation
from handscore.wording import sentence


def evaluation_cells(hand: Evaluation) -> list[Cell]:
    """Three cells: what the hand is, the cards that play, and what any wild cards became."""
    wilds = (
        Text.assemble(cards_text([wild]), " as ", cards_text([face])) for wild, face in hand.wilds
    )
    return [sentence(hand.description), cards_text(hand.cards), Text(", ").join(wilds)]


def evaluation_json(hand: Evaluation, *, strength: bool = True) -> dict[str, object]:
    return {
        "category": hand.category,
        "description": hand.description,
        "cards": hand.cards,
        "strength": hand.strength if strength else None,
        "wilds": [{"card": wild, "as": face} for wild, face in hand.wilds],
        "low": None if hand.low is None else evaluation_json(hand.low, strength=strength),
    }
