"""A table that fills itself as it is read."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A function's results by argument. A known one costs a plain look-up, half a cached call.

    With a `limit`, a full table starts again, so that it cannot grow without end.
    """

    def __init__(self, work_out: Callable[[K], V], limit: int | None = None) -> None:
        self.work_out = work_out
        self.limit = limit

    def __missing__(self, key: K) -> V:
        if self.limit is not None and len(self) >= self.limit:
            self.clear()
        value = self[key] = self.work_out(key)
        return value
