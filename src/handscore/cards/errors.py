"""Stored pickles name `InputError` here. It lives in `errors.py`."""

from handscore.errors import InputError

__all__ = ["InputError"]
