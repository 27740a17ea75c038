"""Finding the hand and the board among columns whose cells hold whole cards."""

from collections.abc import Sequence
from itertools import takewhile

from handscore.errors import keyword
from handscore.files.detect.cell_kinds import most
from handscore.files.detect.column_samples import ColumnSamples
from handscore.files.detect.name_kinds import (
    BOARD_NAME,
    CARD_NAME,
    HAND_NAME,
    NUMBERED_BOARD_NAME,
    STREET_NAME,
    UNNAMED,
    named,
    stem,
)
from handscore.files.table.names import columns_text

UCI_HINT = (
    "If these are suits (1 to 4 for hearts, spades, diamonds, clubs) and ranks, add "
    + keyword("layout", "uci")
)


def find_board(columns: ColumnSamples, among: Sequence[str]) -> list[str]:
    """The one column that is named as the board, or those that are named as its streets."""
    among = [name for name in among if not columns.holds_numbers(name)]
    boards, streets = named(BOARD_NAME, among), named(STREET_NAME, among)
    # A column called "turn" or "flop" may be about something else, so cards must show.
    if not all(map(columns.is_empty, streets)) and not any(map(columns.holds_cards, streets)):
        streets = []
    numbered_boards = [
        name
        for name in named(NUMBERED_BOARD_NAME, streets)
        if columns.holds_cards(name) and not columns.holds_single_cards(name)
    ]
    if len(boards) > 1 or (boards and streets) or len(numbered_boards) > 1:
        cause = f"the board could be in the {columns_text(boards + streets)}"
        raise columns.unclear(cause, "board")
    return _with_merged_columns(columns, boards + streets, among)


def find_hand(columns: ColumnSamples, among: Sequence[str]) -> list[str]:
    """The one column of hands, or one column per card."""
    with_cards = [name for name in among if columns.holds_cards(name)]
    if not with_cards:
        return _by_name_alone(columns, among)
    hands, cards = named(HAND_NAME, with_cards), named(CARD_NAME, with_cards)
    if len(hands) == 1 and not cards:
        return _with_merged_columns(columns, hands, among)
    singles = cards or with_cards
    stems = {stem(name) for name in singles}
    if not hands and len(stems) == 1 and all(map(columns.holds_single_cards, singles)):
        shared_stem = stems.pop()
        if shared_stem in (None, UNNAMED):
            return _side_by_side(columns, with_cards, among)
        # All of card1, card2 and so on, even one whose first cells are typos.
        return [name for name in among if stem(name) == shared_stem]
    if len(with_cards) > 1:
        raise columns.unclear(f"the hand could be in the {columns_text(with_cards)}")
    return with_cards


def _by_name_alone(columns: ColumnSamples, among: Sequence[str]) -> list[str]:
    """For when no cards show, since the first rows may all be empty or bad."""
    texts = [name for name in among if not columns.holds_numbers(name)]
    hands, cards = named(HAND_NAME, texts), named(CARD_NAME, texts)
    if len(hands) == 1 and not cards:
        return hands
    if cards and not hands:
        return cards
    if texts and len(columns.names) == 1:
        return texts
    if most(map(columns.holds_numbers, among)):
        raise columns.unclear("I see numbers, but no cards. " + UCI_HINT, "layout")
    raise columns.unclear("I see no column of cards")


def _with_merged_columns(
    columns: ColumnSamples, names: Sequence[str], among: Sequence[str]
) -> list[str]:
    """Each column with the unnamed columns of cards after it, as under a merged heading."""

    def continues(name: str) -> bool:
        is_free = name in among and name not in names and stem(name) == UNNAMED
        return is_free and columns.holds_cards(name) and columns.holds_single_cards(name)

    found = []
    for name in names:
        found.append(name)
        if columns.holds_single_cards(name):
            later = columns.names[columns.names.index(name) + 1 :]
            found += takewhile(continues, later)
    return found


def _side_by_side(
    columns: ColumnSamples, with_cards: Sequence[str], among: Sequence[str]
) -> list[str]:
    """From the first column of cards to the last, and any unnamed ones after it that are empty."""
    start, end = among.index(with_cards[0]), among.index(with_cards[-1]) + 1
    empty = takewhile(lambda name: stem(name) == UNNAMED and columns.is_empty(name), among[end:])
    return [*among[start:end], *empty]
