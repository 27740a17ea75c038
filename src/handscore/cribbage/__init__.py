"""Cribbage: the show, the play, and advice on the discard."""

from handscore.cribbage.showing import show

__all__ = ["show"]
