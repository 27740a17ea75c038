"""Checks that the show, the play and the advice share."""

from handscore.cards import InputError, quote
from handscore.cards.errors import as_integer

# Four is usual. Five-card cribbage keeps three, and seven-card cribbage five.
HAND_SIZES = range(3, 6)
PLAYERS = range(2, 5)


def true_or_false(value: object, name: str) -> bool:
    """An argument that must be a truth value, NumPy's included: "no" would pass for true."""
    if type(value).__name__ != "bool" and as_integer(value) not in (0, 1):
        raise InputError(f"{name} must be True or False, not {quote(value)}.")
    return bool(value)


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"
