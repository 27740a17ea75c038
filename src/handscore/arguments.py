"""Checks of the plain arguments that many functions take."""

from operator import index
from typing import Any

from handscore.errors import InputError, option
from handscore.wording import quote


def _is_bool(value: object) -> bool:
    """Python's or NumPy's, known by name so that NumPy need not be loaded."""
    return type(value).__name__ == "bool"


def as_integer(value: Any) -> int | None:
    """The value if it is an integer of any type, NumPy's included. True and 2.0 are not."""
    if _is_bool(value):  # An older NumPy's would pass for an index.
        return None
    try:
        return int(index(value))
    except TypeError:
        return None


def whole_number(value: object, name: str, least: int = 0, most: int | None = None) -> int:
    """An argument that must be an integer within bounds."""
    number = as_integer(value)
    if number is None or number < least or (most is not None and number > most):
        bounds = f"of {least:,} or more" if most is None else f"from {least:,} to {most:,}"
        raise InputError(subject(name) + f" must be a whole number {bounds}, not {quote(value)}.")
    return number


def read_seed(seed: object) -> int | None:
    return None if seed is None else whole_number(seed, "seed", 0, 2**64 - 1)


def true_or_false(value: object, name: str) -> bool:
    """An argument that must be a truth value, NumPy's included: "no" would pass for true."""
    if not _is_bool(value) and as_integer(value) not in (0, 1):
        raise InputError(subject(name) + f" must be True or False, not {quote(value)}.")
    return bool(value)


def check_switch(value: object, name: str) -> None:
    """A setting that is stored, as in a game, and so must be a real `bool`."""
    if not isinstance(value, bool):
        raise InputError(subject(name) + f" must be true or false, not {quote(value)}.")


def subject(name: str) -> str:
    """An argument's own name is an option. Anything longer is a phrase that describes it."""
    return option(name) if name.isidentifier() else name
