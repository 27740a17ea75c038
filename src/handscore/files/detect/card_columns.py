"""Which columns hold the hand and the board."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import polars as pl

from handscore.errors import Place, keyword
from handscore.files.detect.board_columns import (
    boards_by_size,
    find_board,
    has_board,
    unclear_board,
)
from handscore.files.detect.column_samples import ColumnSamples
from handscore.files.detect.name_kinds import LONE_COLUMN, Street, meaning
from handscore.files.detect.suits_and_ranks import (
    CardSource,
    given_board,
    hand_pairs,
    has_hand_in_pairs,
    named_pairs,
    names_in,
    with_board_pairs,
)
from handscore.files.detect.unused_columns import check_board_is_whole, report_unused, to_watch
from handscore.files.detect.whole_cards import UCI_HINT, find_hand
from handscore.files.options import ScoreOptions
from handscore.files.run_log import RunLog
from handscore.files.table.names import columns_text
from handscore.poker.game import Game
from handscore.wording import quote


@dataclass(frozen=True)
class CardColumns:
    """The columns that scoring reads.

    Attributes:
        hand: Those of the hand, in order.
        board: Those of the board, in order.
        deal: Those that tell one deal from another.
        watched: Unused ones in which cards may yet turn up.
    """

    hand: tuple[CardSource, ...] = ()
    board: tuple[CardSource, ...] = ()
    deal: tuple[str, ...] = ()
    watched: tuple[str, ...] = ()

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
    hand, board = names_in(found.hand), names_in(found.board)
    if not options.uci and all(map(columns.holds_numbers, hand)):
        cause = f"there are only numbers in the {columns_text(found.with_cards)}"
        raise origin.error(f"{origin}: {cause}. " + UCI_HINT + ".")
    used = {*hand, *board, *found.deal}
    unused = [name for name in columns.names if name not in used]
    if options.board is None:
        check_board_is_whole(columns, unused, board)
    boards = f", and boards from {columns_text(board)}" if board else ""
    log.note(f"Hands are from {columns_text(hand)}{boards}.")
    report_unused(columns, unused, hand, board, options, log)
    return replace(found, watched=tuple(to_watch(columns, unused, options)))


def _choose(columns: ColumnSamples, options: ScoreOptions) -> CardColumns:
    deal = columns.look_up(options.deal or (), "deal")
    hand = columns.look_up(options.hand or (), "hand")
    named_board = columns.look_up(options.board or (), "board")
    _check_named_once([*hand, *named_board], columns.origin)
    # The board may also be what tells deals apart, and the hand may not.
    others = [name for name in columns.names if name not in hand and name not in named_board]

    def hand_beside(board: Sequence[CardSource]) -> Sequence[CardSource]:
        taken = {*deal, *names_in(board)}
        return _hand(columns, hand, [name for name in others if name not in taken], options)

    if options.board is not None:
        board = given_board(columns, named_board, uci=options.uci)
        return CardColumns(tuple(hand_beside(board)), tuple(board), tuple(deal))
    may_be_hands = [name for name in others if meaning(name).street is None]
    has_hand = bool(hand or named_pairs(others)) or any(map(columns.holds_cards, may_be_hands))
    # Alone, a column such as "hand_and_board" is the hand.
    whole_cards = find_board(columns, others, plain_only=not has_hand)
    board = with_board_pairs(columns, whole_cards, others, uci=options.uci)
    filled = [source for source in board if not all(map(columns.is_vacant, names_in([source])))]
    # A turn or a river alone is no board, so its flop may have another name.
    lacks_flop = all(meaning(n).street in (Street.TURN, Street.RIVER) for n in names_in(filled))
    if lacks_flop and (filled or has_board(options.game)):
        rest = [name for name in others if name not in filled]
        unnamed = _unnamed_boards(columns, rest, options.game, has_hand=bool(hand))
        beside = [*board, *chain.from_iterable(unnamed)]
        if unnamed and _is_only_a_hole(columns, hand_beside(beside), options.game):
            board = [*_the_one_board(columns, unnamed, options.game), *filled]
    taken = [*board, *(name for name in others if meaning(name).is_board)]
    return CardColumns(tuple(hand_beside(taken)), tuple(board), tuple(deal))


def _hand(
    columns: ColumnSamples, given: Sequence[str], free: Sequence[str], options: ScoreOptions
) -> Sequence[CardSource]:
    if options.uci or (named_pairs(given) if given else has_hand_in_pairs(columns, free)):
        return hand_pairs(columns, given, free, uci=options.uci)
    return given or find_hand(columns, free)


def _unnamed_boards(
    columns: ColumnSamples, among: Sequence[str], game: Game, *, has_hand: bool
) -> list[list[str]]:
    """The columns or series of three to five cards, so long as some other is left as the hand."""
    boards = boards_by_size(columns, among, game)
    taken = set(chain.from_iterable(boards))
    others = [name for name in among if name not in taken]
    if has_hand or named_pairs(others) or any(map(columns.surely_holds_cards, others)):
        return boards
    longer = [names for names in boards if sum(map(columns.size, names)) != game.hole]  # In Omaha.
    return longer if len(longer) < len(boards) else []


def _is_only_a_hole(columns: ColumnSamples, hand: Sequence[CardSource], game: Game) -> bool:
    """A hand with more cards has its board in it."""
    cards = sum(columns.size(source) if isinstance(source, str) else 1 for source in hand)
    return game.hole is None or cards <= game.hole


def _the_one_board(columns: ColumnSamples, boards: Sequence[list[str]], game: Game) -> list[str]:
    if len(boards) > 1:
        raise unclear_board(columns, list(chain.from_iterable(boards)))
    (names,) = boards
    is_one_size = all(len(columns.sizes(name)) == 1 for name in names)
    if is_one_size and sum(map(columns.size, names)) == game.hole:
        cause = f"the {columns_text(names)} could be the board or another hand"
        raise columns.unclear(cause, "board")
    return names


def _check_named_once(given: Sequence[str], origin: Place) -> None:
    for name in given:
        if given.count(name) > 1:
            both = keyword("hand") + " and " + keyword("board")
            raise origin.error(both + f" name {quote(name)} twice. Name it once.", column=name)
