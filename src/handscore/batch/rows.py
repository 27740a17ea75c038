"""Feeding rows of card codes to the kernels: in chunks, as bytes, and without spare padding."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from handscore.batch.encoding import Codes, check_codes
from handscore.cards import NO_CARD
from handscore.combinatorics.arrays import Bytes, frozen
from handscore.combinatorics.grouping import held, rows_by_shape
from handscore.kernels.simd.blocks import BLOCK
from handscore.kernels.simd.threads import run_all, thread_count
from handscore.poker.tables.keys import POOL

NO_BOARD: Bytes = frozen(np.empty((1, 0), np.uint8))

# A chunk must take much longer than passing it to a thread, but not so long that Ctrl-C lags. At
# about 1.5 ns per row, these take from 0.2 to 2 ms. Wide rows get 2 MB of working space.
_CHUNK_CARDS = 1 << 21
_SHORTEST_CHUNK, _LONGEST_CHUNK = 1 << 17, 1 << 20

Selection = slice | NDArray[np.intp]


def each_chunk(
    work: Callable[[slice, Bytes, Bytes], None], hands: Codes, boards: Codes, threads: int | None
) -> None:
    """Call `work(rows, hands, boards)` on each chunk. A single board is shared by all rows."""
    size = _chunk_rows(len(hands), hands.shape[1] + boards.shape[1], thread_count(threads))

    def run(start: int) -> None:
        rows = slice(start, start + size)
        shared = _as_bytes(boards, 0) if len(boards) == 1 else _as_bytes(boards[rows], start)
        work(rows, _as_bytes(hands[rows], start), shared)

    run_all(run, range(0, len(hands), size), threads)


def _chunk_rows(rows: int, width: int, threads: int) -> int:
    """The rows per chunk: whole blocks, sized so that the threads get equal work."""
    # Rows of up to seven cards go to the kernels as they are. Wider ones need working space.
    most = _LONGEST_CHUNK if width <= POOL else _CHUNK_CARDS // width
    chunks = threads * -(-rows // (most * threads))
    size = min(most, max(_SHORTEST_CHUNK, rows // max(chunks, 1) + BLOCK))
    return size // BLOCK * BLOCK


def _as_bytes(codes: Codes, first: int) -> Bytes:
    if codes.dtype != np.uint8 and codes.size and not 0 <= codes.min() <= codes.max() <= NO_CARD:
        check_codes(codes, first)
    return frozen(codes.astype(np.uint8, order="C", copy=False))


def like_rows(hands: Bytes, boards: Bytes, usual: int) -> Iterator[tuple[Selection, Bytes, Bytes]]:
    """The rows grouped by length, so that a few long hands do not slow the others.

    If the arrays are no wider than `usual`, all the rows are one group.
    """
    if hands.shape[1] + boards.shape[1] <= usual:
        yield slice(None), hands, boards
        return
    own, shared = held(hands), np.broadcast_to(held(boards), len(hands))
    long = own + shared > POOL  # The others all cost one look-up, and so are one group.
    for rows in rows_by_shape(np.where(long, own, 0), np.where(long, shared, 0)):
        their_boards = boards if len(boards) == 1 else boards[rows]
        yield (
            rows,
            _narrowed(hands[rows], int(own[rows].max())),
            _narrowed(their_boards, int(shared[rows].max())),
        )


def _narrowed(codes: Bytes, width: int) -> Bytes:
    if (codes[:, width:] != NO_CARD).any():
        codes = np.sort(codes, axis=1)  # Padding may be anywhere in a row. This moves it last.
    return frozen(codes[:, :width])
