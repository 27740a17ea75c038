"""Stored pickles name `Deck` here. It lives in `ranges/patterns.py`."""

from handscore.ranges.patterns import DeckSpec as Deck

__all__ = ["Deck"]
