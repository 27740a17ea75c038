"""Score, rank and explain hands of playing cards."""

from importlib import import_module
from typing import TYPE_CHECKING

from handscore.cards import Card, InputError, parse_cards
from handscore.counting import Item, Score, count, count_hand
from handscore.poker.comparison import Comparison, compare
from handscore.poker.evaluation import Evaluation, evaluate
from handscore.poker.game import Game
from handscore.poker.ranking import Ranking
from handscore.poker.tuples import best_hand, hand_rank, winners

__version__ = "0.1.0"

__all__ = [
    "Card",
    "Comparison",
    "Evaluation",
    "Game",
    "InputError",
    "Item",
    "Ranking",
    "Score",
    "best_hand",
    "compare",
    "count",
    "count_hand",
    "evaluate",
    "hand_rank",
    "parse_cards",
    "winners",
]

# These need NumPy, Numba or Polars, which are slow to import, so they load on first use.
_MODULES = {
    "categories": "batch.strengths",
    "count_many": "batch.points",
    "encode": "batch.encoding",
    "evaluate_many": "batch.strengths",
    "frequencies": "odds.frequencies",
    "score_file": "files.scoring",
    "score_frame": "files.frames",
    "showdown": "poker.pots",
    "Settlement": "poker.pots",
    "Pot": "poker.pots",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'handscore' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"handscore.{_MODULES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
