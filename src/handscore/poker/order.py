"""Stored pickles name `Worth` here. It lives in `poker/hand_classes.py`."""

from handscore.poker.hand_classes import HandClass as Worth

__all__ = ["Worth"]
