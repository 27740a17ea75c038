"""Which columns hold the hand and the board."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple, TypeAlias

import polars as pl

from handscore.errors import InputError
from handscore.files.detect import cell_kinds
from handscore.files.options import ScoreOptions, split
from handscore.files.summary import Tally
from handscore.files.table import as_text
from handscore.wording import listing, quote

SAMPLE_CELLS = 30
NAMES_SHOWN = 30
NUMBERS = (
    "If these are suits (1 to 4 for hearts, spades, diamonds, clubs) and ranks, add --layout uci."
)


class Pair(NamedTuple):
    """The two columns of one card."""

    suit: str
    rank: str


Part: TypeAlias = str | Pair


@dataclass(frozen=True)
class Layout:
    """`empty` are the unused columns that were not judged, since their first rows hold nothing."""

    hand: tuple[Part, ...]
    board: tuple[Part, ...]
    deal: tuple[str, ...]
    empty: tuple[str, ...] = ()


def names_in(parts: Sequence[Part]) -> list[str]:
    return [name for part in parts for name in ([part] if isinstance(part, str) else part)]


def columns_text(names: Sequence[str]) -> str:
    shown = [*map(quote, names[:NAMES_SHOWN])]
    if len(names) > NAMES_SHOWN:
        shown.append(f"{len(names) - NAMES_SHOWN:,} more")
    return f"column{'' if len(names) == 1 else 's'} {listing(shown)}"


class _Columns:
    """The columns of a table, judged by their names and their first cells."""

    def __init__(self, cells: pl.DataFrame, name: str) -> None:
        self.table, self.names = name, cells.columns
        self.samples = {column.name: _sample(column) for column in cells}

    def named(self, pattern: re.Pattern[str], among: Sequence[str]) -> list[str]:
        return [name for name in among if pattern.fullmatch(cell_kinds.plain(name))]

    def hold_cards(self, name: str) -> bool:
        return _are_cards(self.samples[name]) and not cell_kinds.ID_NAME.fullmatch(
            cell_kinds.plain(name)
        )

    def hold_one_card(self, name: str) -> bool:
        sample = self.samples[name]
        return 2 * sum(cell_kinds.card_count(cell) > 1 for cell in sample) < len(sample)

    def hold_numbers(self, name: str) -> bool:
        sample = self.samples[name]
        return 2 * sum(map(cell_kinds.is_number, sample)) > len(sample)

    def spanned(self, names: Sequence[str], among: Sequence[str]) -> list[str]:
        """With the unnamed columns of cards after each, as under a heading of merged cells."""

        def follows(name: str) -> bool:
            is_free = name in among and name not in names and _stem(name) == "column"
            return is_free and self.hold_cards(name) and self.hold_one_card(name)

        found = []
        for name in names:
            later = self.names[self.names.index(name) + 1 :] if self.hold_one_card(name) else []
            found += [name, *takewhile(follows, later)]
        return found

    def find(self, given: Sequence[str]) -> list[str]:
        """Columns by name, in any letter case, or by number."""
        texts = [
            part for text in given for part in ([text] if text in self.names else split([text]))
        ]
        return [self._find(text) for text in texts]

    def _find(self, text: str) -> str:
        alike = [name for name in self.names if name.strip().casefold() == text.casefold()]
        if text in self.names or len(alike) == 1:
            return text if text in self.names else alike[0]
        if re.fullmatch(r"[0-9]{1,5}", text) and 1 <= int(text) <= len(self.names):
            return self.names[int(text) - 1]
        raise InputError(f"{self.table} has no column {quote(text)}. It has {self.seen}.")

    @property
    def seen(self) -> str:
        return f"the {columns_text(self.names)}" if self.names else "no columns"

    def unclear(self, cause: str) -> InputError:
        return InputError(
            f"{self.table}: {cause}. Name the columns with --hand and --board. It has {self.seen}."
        )


def _sample(column: pl.Series) -> list[str]:
    cells = as_text(column.drop_nulls().head(5 * SAMPLE_CELLS)).to_list()
    present = (cell for cell in cells if cell.strip(" \t-[]") and cell not in cell_kinds.MISSING)
    return list(present)[:SAMPLE_CELLS]


def _are_cards(sample: Sequence[str]) -> bool:
    return bool(sample) and 2 * sum(map(cell_kinds.is_like_cards, sample)) >= len(sample)


def note_late_cards(cells: pl.DataFrame, empty: Sequence[str], tally: Tally) -> list[str]:
    """Report the columns, empty so far, that turn out to hold cards. Gives those still empty."""
    samples = {n: _sample(cells[n]) for n in empty if cells[n].null_count() < cells.height}
    if late := [name for name, sample in samples.items() if _are_cards(sample)]:
        tally.note(
            f"The cards in {columns_text(late)} start too late to be found, and are not used. "
            "To use them, name the columns of the hand and the board."
        )
    return [name for name in empty if not samples.get(name)]


def find_layout(cells: pl.DataFrame, name: str, options: ScoreOptions, tally: Tally) -> Layout:
    """The columns that were asked for, and the others where they are clear."""
    if not cells.height and cells.columns in ([], ["hand"]):
        tally.note(f"{name} is empty.")
        return Layout((), (), ())
    columns = _Columns(cells, name)
    deal = columns.find(options.deal or ())
    hand, board = (None if n is None else columns.find(n) for n in (options.hand, options.board))
    given = [*(hand or ()), *(board or ())]
    if repeated := [column for column in given if given.count(column) > 1]:
        raise InputError(f"--hand and --board name {quote(repeated[0])} twice. Name it once.")
    others = [column for column in columns.names if column not in given]
    free = [column for column in others if column not in deal]  # A deal may be told by its board.
    holding = [column for column in free if columns.hold_cards(column)]
    parts: tuple[Sequence[Part], Sequence[Part]]
    if options.uci or (_named_pairs(hand) if hand else _named_pairs(free) and not holding):
        parts = _paired(columns, free, hand, board, options)
    else:
        board = _find_board(columns, others) if board is None else board
        hand = hand or _find_hand(columns, [column for column in free if column not in board])
        parts = hand, board
    layout = Layout(tuple(parts[0]), tuple(parts[1]), tuple(deal))
    used = names_in(layout.hand + layout.board)
    if not options.uci and all(map(columns.hold_numbers, names_in(layout.hand))):
        raise InputError(f"{name}: there are only numbers in the {columns_text(used)}. {NUMBERS}")
    boards = f", and boards from {columns_text(names_in(layout.board))}" if layout.board else ""
    tally.note(f"Hands are from {columns_text(names_in(layout.hand))}{boards}.")
    if options.hand:
        return layout
    if unused := [column for column in holding if column not in used]:
        tally.note(f"The cards in {columns_text(unused)} are not used.")
    return replace(layout, empty=tuple(n for n in free if n not in used and not columns.samples[n]))


def _find_board(columns: _Columns, free: Sequence[str]) -> list[str]:
    """A column called "turn" or "flop" may be about something else, so cards must show."""
    free = [name for name in free if not columns.hold_numbers(name)]
    whole, streets = (
        columns.named(cell_kinds.BOARD_NAME, free),
        columns.named(cell_kinds.STREET_NAME, free),
    )
    if any(columns.samples[name] for name in streets) and not any(map(columns.hold_cards, streets)):
        streets = []
    several = [name for name in streets if re.fullmatch(r"(board|b)\d+", cell_kinds.plain(name))]
    several = [n for n in several if columns.hold_cards(n) and not columns.hold_one_card(n)]
    if len(whole) + bool(streets) > 1 or len(several) > 1:
        raise columns.unclear(f"the board could be in the {columns_text(whole + streets)}")
    return columns.spanned(whole + streets, free)


def _find_hand(columns: _Columns, free: Sequence[str]) -> list[str]:
    holding = [name for name in free if columns.hold_cards(name)]
    whole, cards = (
        columns.named(cell_kinds.HAND_NAME, holding),
        columns.named(cell_kinds.CARD_NAME, holding),
    )
    if len(whole) == 1 and not cards:
        return columns.spanned(whole, free)
    stems = {_stem(name) for name in cards or holding}
    if not whole and holding and all(map(columns.hold_one_card, cards or holding)):
        if len(stems) == 1 and stems != {"column"} and stems != {None}:
            return [name for name in free if _stem(name) in stems]  # With any that hold slips.
        if len(stems) == 1:
            return _side_by_side(columns, free, holding)
    if len(holding) == 1:
        return holding
    if holding:
        raise columns.unclear(f"the hand could be in the {columns_text(holding)}")
    # No cards show, so go by names alone: the first rows may all be empty or bad.
    words = [name for name in free if not columns.hold_numbers(name)]
    whole, cards = (
        columns.named(cell_kinds.HAND_NAME, words),
        columns.named(cell_kinds.CARD_NAME, words),
    )
    if len(whole) + bool(cards) == 1 or (words and len(columns.names) == 1):
        return whole or cards or words
    if 2 * len(words) < len(free):
        raise columns.unclear(f"I see numbers, but no cards. {NUMBERS.removesuffix('.')}")
    raise columns.unclear("I see no column of cards")


def _stem(name: str) -> str | None:
    """The name of a numbered column without its number."""
    numbered = re.fullmatch(r"(.*?)\d+", cell_kinds.plain(name))
    return numbered and numbered[1]


def _side_by_side(columns: _Columns, free: Sequence[str], holding: Sequence[str]) -> list[str]:
    """From the first column of cards to the last, and any after it that are empty so far."""
    start, end = free.index(holding[0]), free.index(holding[-1]) + 1
    while end < len(free) and _stem(free[end]) == "column" and not columns.samples[free[end]]:
        end += 1
    return list(free[start:end])


def _named_pairs(names: Sequence[str]) -> list[Pair]:
    """Suit and rank columns whose names go together, such as S1 and C1."""
    suits, ranks = (
        {
            role.sub("", cell_kinds.plain(name)): name
            for name in names
            if role.search(cell_kinds.plain(name))
        }
        for role in (cell_kinds.SUIT_NAME, cell_kinds.RANK_NAME)
    )
    return [Pair(suit, ranks[card]) for card, suit in suits.items() if card in ranks]


def _paired(
    columns: _Columns,
    free: Sequence[str],
    hand: Sequence[str] | None,
    board: Sequence[str] | None,
    options: ScoreOptions,
) -> tuple[list[Pair], Sequence[Part]]:
    named = _named_pairs(free)
    shared = [
        p for p in named if re.search("board|community|flop|turn|river", cell_kinds.plain(p.suit))
    ]
    own = _in_pairs(hand) if hand else [pair for pair in named if pair not in shared]
    if not named and not hand:
        if len(free) > 1 and free[0] == "column_1" and free[1] != "column_2":
            free = free[1:]  # The index that pandas or R wrote, with no name.
        width = len(free) - (bool(free) and not columns.samples[free[-1]])  # A trailing separator.
        own = _in_pairs(free[: width // 2 * 2])  # An odd one at the end is the class.
    if not own:
        raise columns.unclear("I see no pair of suit and rank columns")
    if not options.uci and any(columns.hold_numbers(pair.suit) for pair in own):
        raise InputError(f"{columns.table}: the suits are numbers. {NUMBERS}")
    if board is None:
        return own, shared or _find_board(columns, [n for n in free if n not in names_in(own)])
    return own, board if all(map(columns.hold_cards, board)) else _in_pairs(board)


def _in_pairs(names: Sequence[str]) -> list[Pair]:
    if len(names) % 2:
        raise InputError(
            f"Each card has a suit column and a rank column, so the {columns_text(names)} "
            "cannot be whole cards. Name them in pairs, suit first."
        )
    named = _named_pairs(names)
    return named if 2 * len(named) == len(names) else [*map(Pair, names[::2], names[1::2])]
