"""Many hands, each with its board."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from handscore.cards import NO_CARD
from handscore.combinatorics.arrays import Bytes, Indices
from handscore.combinatorics.grouping import held


@dataclass(frozen=True)
class Hands:
    """The cards of many rows. Padding comes last in each."""

    holes: Bytes
    boards: Bytes

    def __len__(self) -> int:
        return len(self.holes)

    def __getitem__(self, rows: Indices) -> "Hands":
        return Hands(self.holes.take(rows, axis=0), self.boards.take(rows, axis=0))

    @cached_property
    def cards(self) -> Bytes:
        """Each hand followed by its board."""
        return side_by_side([self.holes, self.boards], len(self))

    @cached_property
    def present(self) -> Indices:
        """The rows that have a hand."""
        return np.flatnonzero(self.holes[:, :1] != NO_CARD)

    def without(self, rows: Sequence[int] | Indices) -> "Hands":
        """A copy with these rows emptied."""
        if not len(rows):
            return self
        holes, boards = self.holes.copy(), self.boards.copy()
        holes[rows] = boards[rows] = NO_CARD
        return Hands(trimmed(holes), trimmed(boards))

    def dealt(self, hole: int) -> "Hands":
        """The same cards, with the first `hole` of each row as the hand, then the board."""
        return Hands(self.cards[:, :hole].copy(), self.cards[:, hole:].copy())


def trimmed(codes: Bytes) -> Bytes:
    """Drop the trailing columns that are only padding."""
    width = codes.shape[1]
    while width and (codes[:, width - 1] == NO_CARD).all():
        width -= 1
    return np.ascontiguousarray(codes[:, :width])


def side_by_side(parts: Sequence[Bytes], rows: int) -> Bytes:
    """Join arrays row by row, keeping the cards in order and moving the padding to the end."""
    parts = [part for part in parts if part.shape[1]]
    if len(parts) < 2:
        return parts[0] if parts else np.empty((rows, 0), np.uint8)
    codes = np.hstack(parts)
    if any((part[:, -1] == NO_CARD).any() for part in parts[:-1]):
        cards = codes != NO_CARD
        closed = np.full_like(codes, NO_CARD)
        closed[np.arange(codes.shape[1]) < held(codes)[:, None]] = codes[cards]
        return trimmed(closed)
    return codes
