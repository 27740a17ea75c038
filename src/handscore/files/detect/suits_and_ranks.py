"""Finding the hand and the board where each card has a suit column and a rank column."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from handscore.errors import InputError
from handscore.files.detect.column_samples import ColumnSamples
from handscore.files.detect.name_kinds import (
    BOARD_WORD,
    RANK_WORD,
    SUIT_WORD,
    normalized,
    unnamed_column,
)
from handscore.files.detect.whole_cards import UCI_HINT, find_board
from handscore.files.table.names import columns_text


class SuitAndRank(NamedTuple):
    """The two columns of one card."""

    suit: str
    rank: str


# Where some of a row's cards are: in one column, or in the two columns of one card.
CardSource: TypeAlias = str | SuitAndRank


def names_in(sources: Sequence[CardSource]) -> list[str]:
    names: list[str] = []
    for source in sources:
        names += source if isinstance(source, SuitAndRank) else [source]
    return names


def named_pairs(names: Sequence[str]) -> list[SuitAndRank]:
    """Suit and rank columns whose names go together, such as S1 and C1."""
    suits, ranks = _by_card(names, SUIT_WORD), _by_card(names, RANK_WORD)
    return [SuitAndRank(suit, ranks[card]) for card, suit in suits.items() if card in ranks]


def find_pairs(
    columns: ColumnSamples,
    among: Sequence[str],
    hand: Sequence[str] | None,
    board: Sequence[str] | None,
    *,
    uci: bool,
) -> tuple[Sequence[CardSource], Sequence[CardSource]]:
    """The hand and the board, from the columns given for them or else from those `among`."""
    pairs = named_pairs(among)
    board_pairs = [pair for pair in pairs if BOARD_WORD.search(normalized(pair.suit))]
    if hand:
        hand_pairs = _in_pairs(columns, hand, "hand")
    elif pairs:
        hand_pairs = [pair for pair in pairs if pair not in board_pairs]
    else:
        hand_pairs = _in_pairs(columns, _by_position(columns, among), "hand")
    if not hand_pairs:
        raise columns.unclear("I see no pair of suit and rank columns")
    numeric = [pair.suit for pair in hand_pairs if columns.holds_numbers(pair.suit)]
    if numeric and not uci:
        message = f"{columns.origin}: the suits are numbers. " + UCI_HINT + "."
        raise columns.origin.error(message, column=numeric[0])
    if board is None:
        in_hand = names_in(hand_pairs)
        others = [name for name in among if name not in in_hand]
        return hand_pairs, board_pairs or find_board(columns, others)
    if all(map(columns.holds_cards, board)):
        return hand_pairs, board
    return hand_pairs, _in_pairs(columns, board, "board")


def _by_card(names: Sequence[str], word: re.Pattern[str]) -> dict[str, str]:
    """The names that hold a word, by what is left without it: "suit1" is of the card "1"."""
    return {word.sub("", normalized(name)): name for name in names if word.search(normalized(name))}


def _by_position(columns: ColumnSamples, among: Sequence[str]) -> list[str]:
    """The suits and ranks, where their names do not say which they are."""
    names = list(among)
    if len(names) > 1 and names[0] == unnamed_column(1) and names[1] != unnamed_column(2):
        del names[0]  # The index that pandas or R wrote, with no name.
    if names and columns.is_empty(names[-1]):
        del names[-1]  # Each line ends in a separator.
    if len(names) % 2:
        del names[-1]  # The hand's class, as in the UCI data set.
    return names


def _in_pairs(columns: ColumnSamples, names: Sequence[str], argument: str) -> list[SuitAndRank]:
    """Paired by name if that takes them all, and else in order, suit first."""
    if len(names) % 2:
        raise InputError(
            f"Each card has a suit column and a rank column, so the {columns_text(names)} "
            "cannot be whole cards. Name them in pairs, suit first.",
            where=columns.origin.where,
            option=argument,
        )
    pairs = named_pairs(names)
    return pairs if 2 * len(pairs) == len(names) else [*map(SuitAndRank, names[::2], names[1::2])]
