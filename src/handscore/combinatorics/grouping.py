"""Rows of cards, grouped by their shape."""

from collections.abc import Iterator

import numpy as np

from handscore.cards import NO_CARD
from handscore.combinatorics.arrays import Bytes, Indices


def held(codes: Bytes) -> Indices:
    """How many cards each row holds."""
    return np.asarray(np.einsum("ij->i", codes != NO_CARD, dtype=np.int32), np.intp)


def rows_by_shape(*sizes: Indices) -> Iterator[Indices]:
    """The numbers of the rows that agree in every size, such as of hand and board, in turn."""
    shapes = sizes[0]
    for size in sizes[1:]:
        shapes = shapes * (size.max(initial=0) + 1) + size
    for shape in np.flatnonzero(np.bincount(shapes)):
        yield np.flatnonzero(shapes == shape)
