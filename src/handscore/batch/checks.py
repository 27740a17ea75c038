"""Finding the rows that a game refuses, and saying why."""

from collections.abc import Iterable
from typing import NoReturn

import numpy as np
from numpy.typing import NDArray

from handscore.batch.encoding import place
from handscore.batch.rows import NO_BOARD, like_rows
from handscore.cards import InputError, parse_cards
from handscore.kernels.blocks import Bytes, frozen, new_block
from handscore.kernels.dealing import MAX_WIDTH, deal_of, mark_rows
from handscore.poker.deal import check_deck, check_hole
from handscore.poker.evaluation import read_board
from handscore.poker.game import Game

_USUAL_WIDTH = 16


def fault(game: Game, hand: Iterable[int], board: Iterable[int] = ()) -> str:
    """What `evaluate` would say is wrong with a row, or "". An empty hand is no fault."""
    try:
        hole, shared = parse_cards(hand), read_board(game, board)
        if hole:
            check_hole(game, hole)
        check_deck(game, {"the hand": hole, "the board": shared})
    except InputError as error:
        return str(error)
    return ""


def bad_rows(game: Game, hands: Bytes, boards: Bytes | None = None) -> NDArray[np.intp]:
    """The numbers of the rows that have a fault."""
    marks = np.zeros(len(hands), np.uint8)
    shared = NO_BOARD if boards is None else frozen(boards)
    for rows, own, board in like_rows(frozen(hands), shared, _USUAL_WIDTH):
        width = own.shape[1] + board.shape[1]
        found = np.empty(len(own), np.uint8)
        if width <= MAX_WIDTH:
            mark_rows(deal_of(game), own, board, new_block(width), found)
        else:
            found[:] = [bool(fault(game, *row)) for row in paired(own, board)]
        marks[rows] = found
    return np.flatnonzero(marks)


def paired(hands: Bytes, boards: Bytes) -> Iterable[tuple[list[int], list[int]]]:
    """Each hand with its board, for the plain ranker."""
    return zip(hands.tolist(), boards.tolist() * (len(hands) // len(boards)), strict=True)


def refuse(game: Game, hands: Bytes, boards: Bytes, first: int) -> NoReturn:
    """Raise the error for the first bad row of a chunk that starts at row `first`."""
    row = int(bad_rows(game, hands, boards)[0])
    message = fault(game, hands[row].tolist(), boards[row % len(boards)].tolist())
    raise InputError(f"{place(first + row)}: {message}")
