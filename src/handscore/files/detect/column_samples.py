"""A table's columns, judged by their first cells."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from statistics import median_low

import polars as pl

from handscore.errors import InputError, Place, keyword
from handscore.files.detect.cell_kinds import (
    MISSING,
    at_least_half,
    card_count,
    cards_mentioned,
    is_like_a_board,
    is_like_cards,
    is_number,
    is_surely_cards,
    most,
)
from handscore.files.detect.name_kinds import ID_NAME, is_named
from handscore.files.options import split_names
from handscore.files.read.placeholders import without_placeholders
from handscore.files.table.names import columns_text
from handscore.files.table.types import as_text
from handscore.wording import quote

# Round numbers, not tuned: enough cells that a few typos cannot sway a majority.
SAMPLE_CELLS = 30
CELLS_SEARCHED = 150  # For those, among placeholders such as "-" and "NA".

_NOTHING = " \t-–—_.[]"


def may_hold_cards(column: pl.Series) -> bool:
    """Whether a column's type allows cards, as numbers and dates do not."""
    kind = column.dtype
    return not (kind.is_numeric() or kind.is_temporal() or kind == pl.Boolean)


def _first_cells(column: pl.Series) -> list[str]:
    return as_text(column.drop_nulls().head(CELLS_SEARCHED)).to_list()


def _filled(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if cell.strip(_NOTHING) and cell not in MISSING]


def _different_words(column: pl.Series) -> list[str]:
    """The first different cells that are neither numbers nor placeholders, however far down."""
    if not may_hold_cards(column):
        return []
    if column.dtype == pl.List:  # Lists are slow to turn into text.
        column = column.filter(column.list.len() > 0)
    texts = as_text(column.drop_nulls()).unique(maintain_order=True)
    words = texts.filter(texts.cast(pl.Float64, strict=False).is_null())
    return _filled(without_placeholders(words.head(CELLS_SEARCHED))) if len(words) else []


class ColumnSamples:
    """The names of a table's columns, and what each seems to hold."""

    def __init__(self, cells: pl.DataFrame, origin: Place) -> None:
        self.origin = origin
        self.names = cells.columns
        self._columns = {column.name: column for column in cells}
        self._firsts = {column.name: _first_cells(column) for column in cells}
        # All are done at once, since a call of Polars costs more than a column's cells do.
        different = list(set(chain.from_iterable(self._firsts.values())))
        trimmed = without_placeholders(pl.Series(different, dtype=pl.String)).to_list()
        self._trimmed: dict[str, str] = dict(zip(different, trimmed, strict=True))
        # A cached method would make a cycle, and keep each chunk until the collector next runs.
        self._values: dict[str, list[str]] = {}
        self._holds_cards: dict[str, bool] = {}

    def values(self, name: str) -> list[str]:
        """The first cells that are no placeholders. They are sought in the whole column."""
        if name not in self._values:
            self._values[name] = self._find_values(name)
        return self._values[name]

    def _find_values(self, name: str) -> list[str]:
        column, firsts = self._columns[name], self._firsts[name]
        values = _filled(self._trimmed[cell] for cell in firsts)
        if len(values) < SAMPLE_CELLS and len(firsts) == CELLS_SEARCHED:
            is_constant = column.dtype == pl.String and (column == firsts[0]).all()
            values += [] if is_constant else _different_words(column)
        return values[:SAMPLE_CELLS]

    def may_hold_cards(self, name: str) -> bool:
        return may_hold_cards(self._columns[name])

    def is_empty(self, name: str) -> bool:
        return not _filled(self._firsts[name]) and self.is_vacant(name)

    def is_vacant(self, name: str) -> bool:
        """Whether it has nothing but placeholders, such as 0 and "??"."""
        return not self.values(name)

    def holds_cards(self, name: str) -> bool:
        if name not in self._holds_cards:
            values = self.values(name)
            are_cards = bool(values) and at_least_half(map(is_like_cards, values))
            self._holds_cards[name] = are_cards and not is_named(ID_NAME, name)
        return self._holds_cards[name]

    def surely_holds_cards(self, name: str) -> bool:
        """Whether it holds cards that are not as likely to be times or initials."""
        return self.holds_cards(name) and at_least_half(map(is_surely_cards, self.values(name)))

    def shows_cards(self, name: str, least: int = 1) -> bool:
        """Whether any cell at all has so many cards, which is enough in a column named for them."""
        if self.holds_cards(name):
            return True
        return any(card_count(cell) >= least for cell in _different_words(self._columns[name]))

    def mentions_cards(self, name: str, least: int) -> bool:
        """Whether most cells have so many cards in them, whatever else they have."""
        return most(cards_mentioned(cell) >= least for cell in self.values(name))

    def holds_unreadable_boards(self, name: str) -> bool:
        return most(map(is_like_a_board, _filled(self._firsts[name]))) and not self.is_vacant(name)

    def size(self, name: str) -> int:
        """How many cards its cells usually hold."""
        counts = [count for count in map(card_count, self.values(name)) if count]
        return median_low(counts or [0])

    def sizes(self, name: str) -> set[int]:
        return set(map(card_count, self.values(name)))

    def holds_single_cards(self, name: str) -> bool:
        """Whether most cells hold no more than one card."""
        return most(card_count(cell) <= 1 for cell in self.values(name))

    def holds_numbers(self, name: str) -> bool:
        are_numbers = most(map(is_number, _filled(self._firsts[name])[:SAMPLE_CELLS]))
        return are_numbers and not self.holds_cards(name)

    def look_up(self, given: Sequence[str], argument: str) -> list[str]:
        """The columns that an argument gives: by name, in any letter case, or by number."""
        found = []
        for text in given:
            wanted = [text] if text in self.names else split_names([text])
            found += [self._look_up(each, argument) for each in wanted]
        return found

    def _look_up(self, text: str, argument: str) -> str:
        if text in self.names:
            return text
        alike = [name for name in self.names if name.strip().casefold() == text.casefold()]
        if len(alike) == 1:
            return alike[0]
        if re.fullmatch(r"[0-9]{1,5}", text) and 1 <= int(text) <= len(self.names):
            return self.names[int(text) - 1]
        raise InputError(
            f"{self.origin} has no column {quote(text)}. It has {self._listed()}.",
            where=self.origin.where | {"column": text},
            option=argument,
        )

    def unclear(self, cause: str, argument: str = "hand") -> InputError:
        """The error for cards that cannot be found. Giving `argument` would settle it."""
        both = keyword("hand") + " and " + keyword("board")
        advice = "Name the columns with " + both + f". It has {self._listed()}."
        return InputError(
            f"{self.origin}: " + cause + ". " + advice, where=self.origin.where, option=argument
        )

    def _listed(self) -> str:
        return f"the {columns_text(self.names)}" if self.names else "no columns"
