"""Checks that the show, the play and the advice share."""

from handscore.cards.errors import counted, true_or_false

__all__ = ["HAND_SIZES", "PLAYERS", "counted", "true_or_false"]

# Four is usual. Five-card cribbage keeps three, and seven-card cribbage five.
HAND_SIZES = range(3, 6)
PLAYERS = range(2, 5)
