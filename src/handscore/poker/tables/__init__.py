"""The strength of one hand by table look-up, in any game. The plain ranker fills the tables."""

from handscore.poker.tables.choice import RANKERS
from handscore.poker.tables.rankers import Ranker

__all__ = ["RANKERS", "Ranker"]
