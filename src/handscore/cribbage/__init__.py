"""Cribbage: the show, the play, and advice on the discard."""

from handscore.cribbage.advice import Discard, discards
from handscore.cribbage.pegging import peg
from handscore.cribbage.rounds import play
from handscore.cribbage.showing import show

__all__ = ["Discard", "discards", "peg", "play", "show"]
