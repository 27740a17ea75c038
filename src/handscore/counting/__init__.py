"""Counting points: runs, pairs and kinds."""

from handscore.counting.hand import count, count_hand
from handscore.counting.score import Item, Score

__all__ = ["Item", "Score", "count", "count_hand"]
