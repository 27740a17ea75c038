"""The one error that bad input raises, and the pieces of its messages."""

import reprlib
from collections.abc import Iterator
from contextlib import contextmanager
from operator import index
from typing import Any

QUOTE_LENGTH = 60


class InputError(ValueError):
    """Bad input. The message says what is wrong, where, and how to mend it."""


def quote(value: object) -> str:
    """A user's value for a message: short, and with no character that a terminal would obey."""
    if isinstance(value, str):
        cut = value[:QUOTE_LENGTH] + "..." if len(value) > QUOTE_LENGTH else value
        return f'"{printable(cut)}"'
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"  # Python refuses to print the longest.
    try:
        return printable(reprlib.repr(value))
    except ValueError:
        return f"a {type(value).__name__}"


def printable(text: str) -> str:
    """The text with control characters written as escapes."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def counted(n: int, noun: str) -> str:
    return f"1 {noun}" if n == 1 else f"{n:,} {noun}s"


@contextmanager
def within(place: str) -> Iterator[None]:
    """Put a place, such as "Hand 2", in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def as_integer(value: Any) -> int | None:
    """The value if it is an integer of any type, NumPy's included. True and 2.0 are not."""
    if isinstance(value, bool):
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
        raise InputError(f"{name} must be a whole number {bounds}, not {quote(value)}.")
    return number


def true_or_false(value: object, name: str) -> bool:
    """An argument that must be a truth value, NumPy's included: "no" would pass for true."""
    if type(value).__name__ != "bool" and as_integer(value) not in (0, 1):
        raise InputError(f"{name} must be True or False, not {quote(value)}.")
    return bool(value)
