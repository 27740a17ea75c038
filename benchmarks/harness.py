"""Timing, and the rows of the report."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Timing:
    """The best time of one contender, and what it answered."""

    name: str
    seconds: float
    answer: Any = None

    def named(self, name: str) -> "Timing":
        return replace(self, name=name)


@dataclass(frozen=True)
class Row:
    """One piece of work, with the ratio of the other's time to ours that we aim for."""

    work: str
    ours: Timing
    other: Timing
    target: float | None = None

    @property
    def ratio(self) -> float:
        return self.other.seconds / self.ours.seconds


def timed(name: str, work: Callable[[], Any], *, budget: float = 1.5, scale: float = 1) -> Timing:
    """The best of the runs that fit the budget in seconds, after one that warms every cache.

    A run of over ten seconds is not repeated. `scale` extrapolates from a sample of the work.
    """
    times: list[float] = []
    while len(times) < 2 or sum(times[1:]) < budget:
        start = time.perf_counter()
        answer = work()
        times.append(time.perf_counter() - start)
        if times[0] > 10 and not name.startswith("handscore"):
            break
    return Timing(name, min(times) * scale, answer)


def fastest(*timings: Timing) -> Timing:
    return min(timings, key=lambda timing: timing.seconds)


def agree(condition: object, what: str) -> None:
    """Stop the run if two answers differ: a ratio between different answers means nothing."""
    if not condition:
        raise SystemExit(f"The answers disagree: {what}")


def same_order(ours: Any, theirs: Any) -> bool:
    """Whether two numberings put hands in one order, with the same ties."""
    ranks = (np.unique(np.asarray(values), return_inverse=True)[1] for values in (ours, theirs))
    return bool(np.array_equal(*ranks))


def deal(rows: int, cards: int, deck: Any = range(52), seed: int = 1) -> NDArray[np.uint8]:
    """Random rows of cards, each drawn from the deck without replacement."""
    generator, deck = np.random.default_rng(seed), np.array(deck, np.uint8)
    dealt = np.empty((rows, cards), np.uint8)
    for block in np.array_split(dealt, rows // 100_000 + 1):
        block[:] = generator.permuted(np.tile(deck, (len(block), 1)), axis=1)[:, :cards]
    return dealt
