"""Each seat's share of the pot in deals whose cards are all given."""

from handscore.cards import NO_CARD
from handscore.combinatorics.arrays import Bytes, Floats, Words
from handscore.kernels.equity.showdown import PART, Lookups, Workspace, count_sharers
from handscore.kernels.evaluate.row_checks import cards_held, mark_many, to_faces
from handscore.kernels.evaluate.strengths import rank_block
from handscore.kernels.simd.blocks import BLOCK, Block, aligned, fill_block
from handscore.kernels.simd.compiling import inline, kernel, signed, step, unsigned
from handscore.kernels.simd.lanes import WIDTH, any_of, columns, lanes8, load, store, where

_STRIP = 8  # The most columns that can be turned at once.


def new_strip() -> Bytes:
    """Room for some columns of a block's rows, and for reading and writing past their end."""
    return aligned((BLOCK + WIDTH, _STRIP), "uint8")


@step
def _fill_wide(rows: Bytes, start: int, count: int, strip: Bytes, cards: Bytes) -> None:
    """`fill_block`, which is slow for rows wider than a strip. Those go a strip at a time."""
    length, width = rows.shape
    if width <= _STRIP or (length - start - BLOCK) * width < WIDTH:
        fill_block(rows, start, count, cards)
        return
    for first in range(0, width, _STRIP):
        for row in range(BLOCK):  # Each row overwrites what the one before had too much of.
            store(strip, row * _STRIP, load(rows, (start + row) * width + first))
        for row in range(0, BLOCK, WIDTH):
            lanes = columns(strip, row * _STRIP, _STRIP)
            for column in range(_STRIP):
                if first + column < width:
                    store(cards, (first + column) * BLOCK + row, lanes[column])


@step
def _are_whole(block: Block, board: int, hole: int) -> bool:
    """Whether no deal is marked, and each seat is out or has every card, the board's too."""
    cards, odd = block.cards, lanes8(0) != 0
    for row in range(0, BLOCK, WIDTH):
        shared = cards_held(cards, 0, board, row)
        odd |= load(block.marks, row) != 0
        for first in range(board, len(cards) - 1, hole):
            own = cards_held(cards, first, first + hole, row)
            odd |= (own != 0) & (own + shared != hole + board)
    return not any_of(odd)


@step
def _favour_live(first_cards: Bytes, bonus: int, values: Words) -> None:
    """Add to the value of each seat that has cards, and give the others 0."""
    for seat in range(len(values)):
        for row in range(0, BLOCK, WIDTH):
            out, place = load(first_cards[seat], row) == NO_CARD, seat * BLOCK + row
            store(values, place, where(out, 0, load(values, place) + bonus))


@inline
def _write_shares(space: Workspace, split: bool, out: Floats) -> None:
    high, low, seats = space.high, space.low, unsigned(out.shape[1])
    if not split:
        for row in range(unsigned(len(out))):
            for seat in range(seats):
                out[row, seat] = PART[high[seat, row]]
        return
    for row in range(unsigned(len(out))):
        half = 0.5 * (space.lows[row] != 0)
        for seat in range(seats):
            out[row, seat] = (1 - half) * PART[high[seat, row]] + half * PART[low[seat, row]]


@kernel
def share_pots(
    lookups: Lookups, holes: Bytes, boards: Bytes, space: Workspace, strip: Bytes, out: Floats
) -> int:
    """Write the shares of deals, whose seats lie side by side in the rows of `holes`.

    It gives the number of deals done, and stops at the first block with a short hand or a fault.
    """
    block, seats, board = space.block, len(space.high), boards.shape[1]
    hole = holes.shape[1] // seats
    first_cards = block.cards[board::hole]
    for start in range(0, len(holes), BLOCK):
        count = min(BLOCK, len(holes) - start)
        if board:
            fill_block(boards, start, count, block.cards)
        _fill_wide(holes, start, count, strip, block.cards[board:])
        mark_many(lookups.deal.spare, block.cards, block.marks)
        if not _are_whole(block, board, hole):
            return start
        to_faces(lookups.deal, block.cards)
        for seat in range(seats):
            rank_block(lookups.high, seat, block, signed(BLOCK), space.high[seat])
        _favour_live(first_cards, signed(1), space.high)  # Hands that don't qualify may still tie.
        count_sharers(space.high, count, space.lows)
        _favour_live(first_cards, signed(0), space.high)  # If all are out, nobody wins.
        if lookups.split:
            for seat in range(seats):
                rank_block(lookups.low, seat, block, signed(BLOCK), space.low[seat])
            _favour_live(first_cards, signed(0), space.low)
            count_sharers(space.low, count, space.lows)
        _write_shares(space, lookups.split, out[start : start + count])
    return len(holes)
