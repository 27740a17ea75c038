"""Stored pickles name `Combos` here. It lives in `ranges/combos.py`."""

from handscore.ranges.combos import Combos

__all__ = ["Combos"]
