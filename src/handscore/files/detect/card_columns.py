"""Which columns hold the hand and the board, and the notices about cards that go unused."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from handscore.errors import Place, keyword
from handscore.files.detect.column_samples import ColumnSamples, are_cards, sample_of
from handscore.files.detect.name_kinds import LONE_COLUMN
from handscore.files.detect.suits_and_ranks import CardSource, find_pairs, named_pairs, names_in
from handscore.files.detect.whole_cards import UCI_HINT, find_board, find_hand
from handscore.files.options import ScoreOptions
from handscore.files.run_log import RunLog
from handscore.files.table.names import columns_text
from handscore.wording import quote


@dataclass(frozen=True)
class CardColumns:
    """The columns that scoring reads.

    Attributes:
        hand: Those of the hand, in order.
        board: Those of the board, in order.
        deal: Those that tell one deal from another.
        empty: Unused ones that could not be judged, since their first rows hold nothing.
    """

    hand: tuple[CardSource, ...] = ()
    board: tuple[CardSource, ...] = ()
    deal: tuple[str, ...] = ()
    empty: tuple[str, ...] = ()

    @property
    def with_cards(self) -> list[str]:
        """The names of the hand's columns, and then the board's."""
        return names_in(self.hand + self.board)


def find_card_columns(
    cells: pl.DataFrame, origin: Place, options: ScoreOptions, log: RunLog
) -> CardColumns:
    """The columns that were asked for, and the others where the first rows make them clear."""
    if not cells.height and cells.columns in ([], [LONE_COLUMN]):
        log.note(f"{origin} is empty.")
        return CardColumns()
    columns = ColumnSamples(cells, origin)
    found = _choose(columns, options)
    if not options.uci and all(map(columns.holds_numbers, names_in(found.hand))):
        cause = f"there are only numbers in the {columns_text(found.with_cards)}"
        raise origin.error(f"{origin}: {cause}. " + UCI_HINT + ".")
    boards = f", and boards from {columns_text(names_in(found.board))}" if found.board else ""
    log.note(f"Hands are from {columns_text(names_in(found.hand))}{boards}.")
    if options.hand:
        return found
    used = {*found.with_cards, *found.deal}
    unused = [name for name in columns.names if name not in used]
    if unused_cards := [name for name in unused if columns.holds_cards(name)]:
        log.note(f"The cards in {columns_text(unused_cards)} are not used.")
    return replace(found, empty=tuple(filter(columns.is_empty, unused)))


def _choose(columns: ColumnSamples, options: ScoreOptions) -> CardColumns:
    deal = columns.look_up(options.deal or (), "deal")
    hand = None if options.hand is None else columns.look_up(options.hand, "hand")
    board = None if options.board is None else columns.look_up(options.board, "board")
    given = [*(hand or ()), *(board or ())]
    _check_named_once(given, columns.origin)
    not_given = [name for name in columns.names if name not in given]
    free = [name for name in not_given if name not in deal]
    if options.uci or _has_suit_and_rank_columns(columns, hand, free):
        hand_sources, board_sources = find_pairs(columns, free, hand, board, uci=options.uci)
        return CardColumns(tuple(hand_sources), tuple(board_sources), tuple(deal))
    if board is None:
        board = find_board(columns, not_given)  # The board may also be what tells deals apart.
    if hand is None:
        hand = find_hand(columns, [name for name in free if name not in board])
    return CardColumns(tuple(hand), tuple(board), tuple(deal))


def _has_suit_and_rank_columns(
    columns: ColumnSamples, hand: Sequence[str] | None, free: Sequence[str]
) -> bool:
    if hand:
        return bool(named_pairs(hand))
    return bool(named_pairs(free)) and not any(map(columns.holds_cards, free))


def _check_named_once(given: Sequence[str], origin: Place) -> None:
    for name in given:
        if given.count(name) > 1:
            both = keyword("hand") + " and " + keyword("board")
            raise origin.error(both + f" name {quote(name)} twice. Name it once.", column=name)


def note_late_cards(cells: pl.DataFrame, empty: Sequence[str], log: RunLog) -> list[str]:
    """Report the columns, empty so far, that turn out to hold cards. Gives those still empty."""
    started = [name for name in empty if cells[name].null_count() < cells.height]
    samples = {name: sample_of(cells[name]) for name in started}
    if late := [name for name in started if are_cards(samples[name])]:
        log.note(
            f"The cards in {columns_text(late)} start too late to be found, and are not used. "
            "To use them, name the columns of the hand and the board."
        )
    return [name for name in empty if not samples.get(name)]
