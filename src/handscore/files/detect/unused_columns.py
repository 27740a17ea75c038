"""The columns that are not used. Cards in one stop the run or get a warning, even late cards."""

from collections.abc import Sequence
from itertools import filterfalse

import polars as pl

from handscore.errors import Place, keyword
from handscore.files.detect.board_columns import (
    FLOP_CARDS,
    has_board,
    is_like_the_board,
    is_missed,
    unclear_board,
)
from handscore.files.detect.column_samples import ColumnSamples
from handscore.files.detect.name_kinds import meaning
from handscore.files.detect.suits_and_ranks import pairs_with_cards
from handscore.files.options import ScoreOptions
from handscore.files.run_log import RunLog
from handscore.files.table.names import columns_text


def check_board_is_whole(
    columns: ColumnSamples, unused: Sequence[str], board: Sequence[str]
) -> None:
    if missed := [name for name in unused if is_missed(columns, name, board)]:
        raise unclear_board(columns, [*board, *missed])


def report_unused(
    columns: ColumnSamples,
    unused: Sequence[str],
    hand: Sequence[str],
    board: Sequence[str],
    options: ScoreOptions,
    log: RunLog,
) -> None:
    streets = [name for name in unused if meaning(name).is_board]
    if options.board is None and (others := [n for n in streets if not columns.is_vacant(n)]):
        log.note(f"There are no cards in {columns_text(others)}, so the board has none from there.")
    with_cards = [name for name in unused if _is_worth_a_warning(columns, name, hand)]
    with_cards += pairs_with_cards(columns, unused)
    if options.hand:  # Naming the hand passes over the other hands, and naming both, over all.
        sizes = set(map(columns.size, hand))
        with_cards = [name for name in with_cards if columns.size(name) not in sizes]
        if options.board is not None:
            return
    if with_cards:
        was_chosen = set(with_cards) <= set(streets)
        report = log.note if was_chosen else log.warn
        report(f"The cards in {columns_text(with_cards)} are not used.")
    if options.board is None and not board:
        _report_unreadable(columns, unused, log)


def _report_unreadable(columns: ColumnSamples, unused: Sequence[str], log: RunLog) -> None:
    """A missing board may lie inside a record, or in some form that cannot be read."""
    others = filterfalse(columns.holds_cards, unused)
    if hidden := [name for name in others if columns.mentions_cards(name, FLOP_CARDS)]:
        log.warn(
            f"The cards in {columns_text(hidden)} are among other things, and are not used. "
            "If they are the board, give it a column of its own."
        )


def _is_worth_a_warning(columns: ColumnSamples, name: str, hand: Sequence[str] = ()) -> bool:
    """Cells such as "5 h" are, if named as cards, or beside single cards that no name marks off."""
    is_named = "card" in meaning(name).series or meaning(name).is_board
    may_belong = is_named or (len(hand) > 1 and not meaning(hand[0]).is_hand)
    return columns.holds_cards(name) if may_belong else columns.surely_holds_cards(name)


def to_watch(columns: ColumnSamples, unused: Sequence[str], options: ScoreOptions) -> list[str]:
    """Those in which cards may yet turn up."""
    if options.hand and options.board is not None:
        return []
    return [
        name
        for name in filter(columns.may_hold_cards, unused)
        if columns.is_vacant(name) or (meaning(name).is_board and options.board is None)
    ]


def check_late_cards(
    cells: pl.DataFrame,
    watched: Sequence[str],
    board: Sequence[str],
    origin: Place,
    options: ScoreOptions,
    log: RunLog,
) -> list[str]:
    """Look for cards in the columns that had none so far. Gives those that are still to watch."""
    started = [name for name in watched if cells[name].null_count() < cells.height]
    if not started:
        return list(watched)
    columns = ColumnSamples(cells[started], origin)

    def is_needed(name: str) -> bool:
        if meaning(name).is_hand:
            return not options.hand and columns.holds_cards(name)
        lacks_board = not board and has_board(options.game)
        is_the_board = lacks_board and is_like_the_board(columns, [name], options.game)
        return options.board is None and (is_the_board or is_missed(columns, name, board))

    if needed := [name for name in started if is_needed(name)]:
        raise origin.error(
            f"{origin}: the cards in {columns_text(needed)} start too late to be found. "
            "Name the columns with " + keyword("hand") + " and " + keyword("board") + ".",
            column=needed[0],
        )
    if late := [name for name in started if _is_worth_a_warning(columns, name)]:
        log.warn(
            f"The cards in {columns_text(late)} start too late to be found, and are not used. "
            "To use them, name the columns of the hand and the board."
        )
    return [name for name in watched if name not in started] + to_watch(columns, started, options)
