"""Paying the pots at a showdown."""

from handscore.poker.pots.pot import Award, Pot
from handscore.poker.pots.settlement import Settlement, showdown

__all__ = ["Award", "Pot", "Settlement", "showdown"]
