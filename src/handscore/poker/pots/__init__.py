"""Paying the pots at a showdown."""

from handscore.poker.pots.settlement import Pot, Settlement, showdown

__all__ = ["Pot", "Settlement", "showdown"]
