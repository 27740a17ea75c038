"""Finding the board among columns whose cells hold whole cards.

A column with cards that is named as part of the board is used, or the run stops.
"""

from collections.abc import Collection, Sequence
from itertools import chain

from handscore.errors import InputError
from handscore.files.detect.column_samples import ColumnSamples
from handscore.files.detect.name_kinds import (
    NO_BOARD_WORD,
    NOT_DEALT_WORD,
    Meaning,
    Street,
    is_unnamed,
    meaning,
    normalized,
)
from handscore.files.detect.whole_cards import with_merged_columns
from handscore.files.table.names import columns_text
from handscore.poker.game import Game

FLOP_CARDS, BOARD_CARDS = 3, 5
MOST_EMPTY_COLUMNS = 20  # A round number, which bounds the search. Any others are watched.
_DEALT_IN_TURN = (Street.FLOP, Street.TURN, Street.RIVER)


def find_board(columns: ColumnSamples, among: Sequence[str], *, plain_only: bool) -> list[str]:
    """The one column that is named as the board, or its streets in order."""
    named = [
        name
        for name in among
        if meaning(name).is_board or (meaning(name).street is not None and not plain_only)
    ]
    starts = {name for name in named if _starts_a_board(columns, name)}
    kinds = set(map(meaning, starts))
    filled = [name for name in named if not columns.is_vacant(name)]
    board = [name for name in filled if name in starts or _goes_with(meaning(name), kinds)]
    if not _is_one_board(columns, board):
        raise unclear_board(columns, board)
    # Cards may yet come in an empty one. Alone, one with only "0" or "no" is about something else.
    rests = {"", *(kind.rest for kind in kinds)}
    vacant = [name for name in named if meaning(name).rest in rests and columns.is_vacant(name)]
    for name in filter(columns.may_hold_cards, vacant[:MOST_EMPTY_COLUMNS]):
        is_likely = board or len(vacant) > 1 or columns.is_empty(name)
        if is_likely and _is_one_board(columns, [*board, name]):
            board.append(name)
    board.sort(key=lambda name: (meaning(name).street, named.index(name)))
    return with_merged_columns(columns, board, among, first_holds=FLOP_CARDS)


def unclear_board(columns: ColumnSamples, names: Sequence[str]) -> InputError:
    return columns.unclear(f"the board could be in the {columns_text(names)}", "board")


def is_missed(columns: ColumnSamples, name: str, board: Sequence[str]) -> bool:
    """Whether an unused column has cards, and is named as a board or a street that it lacks."""
    said, streets = meaning(name), {meaning(other).street for other in board}
    if said.is_board:
        return columns.shows_cards(name)
    if said.street is None or not columns.surely_holds_cards(name):
        return False
    if said.street in (Street.WHOLE, Street.FLOP) and not board:
        return True
    is_lacking = bool(board) and streets.isdisjoint([Street.WHOLE, said.street])
    is_dealt = said.street in _DEALT_IN_TURN and not NOT_DEALT_WORD.search(said.rest)
    return _starts_a_board(columns, name) or (is_lacking and is_dealt)


def has_board(game: Game) -> bool:
    return (game.board or 0) >= FLOP_CARDS


def is_like_the_board(columns: ColumnSamples, names: Sequence[str], game: Game) -> bool:
    """Whether columns of any name could be this game's board, by their three to five cards."""
    first = names[0]
    if not columns.holds_cards(first) or meaning(first).is_hand:
        return False
    if NO_BOARD_WORD.search(normalized(first)):
        return False
    return FLOP_CARDS <= sum(map(columns.size, names)) <= max(BOARD_CARDS, game.board or 0)


def boards_by_size(columns: ColumnSamples, among: Sequence[str], game: Game) -> list[list[str]]:
    """Each column that is like the board, or each series such as cc1 to cc5 that is."""
    series: dict[str, list[str]] = {}
    for name in among:
        is_piece = columns.holds_cards(name) or columns.is_vacant(name)
        if is_piece and meaning(name).is_numbered and not is_unnamed(name):
            series.setdefault(meaning(name).series, []).append(name)
    in_turn = [names for names in series.values() if _are_dealt_in_turn(columns, names)]
    boards = [names for names in in_turn if is_like_the_board(columns, names, game)]
    taken = set(chain.from_iterable(boards))
    lone = ([name] for name in among if name not in taken)
    return boards + [names for names in lone if is_like_the_board(columns, names, game)]


def _are_dealt_in_turn(columns: ColumnSamples, names: Sequence[str]) -> bool:
    """Whether they hold a card each, after any flop."""
    first, *others = map(columns.size, names)
    return first in (1, FLOP_CARDS) and all(size <= 1 for size in others)


def _starts_a_board(columns: ColumnSamples, name: str) -> bool:
    said = meaning(name)
    if said.is_board:
        # "turn" may be a count, "flop" a yes or a no, and "board" a number. "flop1" is a card.
        if columns.is_vacant(name):
            return False
        if columns.shows_cards(name) or columns.holds_unreadable_boards(name):
            return True
        if said.is_numbered:
            return said.street in (Street.WHOLE, Street.FLOP) and said.series not in ("b", "table")
        return said.street == Street.WHOLE and not columns.holds_numbers(name)
    # With other words in its name, as in "flop_outs", a column needs the right number of cards.
    if not columns.surely_holds_cards(name):
        return False
    size = columns.size(name)
    if said.street == Street.STARTER:
        return size == 1
    most = {Street.WHOLE: BOARD_CARDS, Street.FLOP: FLOP_CARDS}.get(said.street or Street.WHOLE, 0)
    return bool(most) and (FLOP_CARDS <= size <= most or (size == 1 and said.is_numbered))


def _goes_with(said: Meaning, board: Collection[Meaning]) -> bool:
    """Whether its name makes a column one of a set with these, whatever it holds."""
    for other in board:
        are_streets = said.street in _DEALT_IN_TURN and other.street in _DEALT_IN_TURN
        if are_streets and said.rest == other.rest:
            return True
        if said.is_numbered and said.series == other.series:
            return True
    return False


def _is_one_board(columns: ColumnSamples, names: Sequence[str]) -> bool:
    """Whether no street is given twice."""
    whole, flop, *later = (
        [name for name in names if meaning(name).street == street] for street in Street
    )
    if any(len(street) > 1 for street in later):
        return False
    if any(len({meaning(name).series for name in street}) > 1 for street in (whole, flop)):
        return False
    if len(flop) > 1 and max(map(columns.size, flop)) > 1:
        return False
    if not whole or len(names) == 1:
        return True
    # The board is in pieces, as in board1 to board5, of which only the first may be a flop.
    first, *others = whole
    most = FLOP_CARDS if meaning(first).is_numbered else 1
    is_piece = meaning(first).is_numbered or bool(others)
    return is_piece and columns.size(first) <= most and all(columns.size(n) <= 1 for n in others)
