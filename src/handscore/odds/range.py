"""Stored pickles name `Range` here. It lives in `ranges/range.py`."""

from handscore.ranges.range import Range

__all__ = ["Range"]
