"""A table's columns, judged by their first cells."""

import re
from collections.abc import Sequence

import polars as pl

from handscore.errors import InputError, Place, keyword
from handscore.files.detect.cell_kinds import (
    MISSING,
    at_least_half,
    card_count,
    is_like_cards,
    is_number,
    most,
)
from handscore.files.detect.name_kinds import ID_NAME, is_named
from handscore.files.options import split_names
from handscore.files.table.names import columns_text
from handscore.files.table.types import as_text
from handscore.wording import quote

# Round numbers, not tuned: enough cells that a few typos cannot sway a majority.
SAMPLE_CELLS = 30
CELLS_SEARCHED = 150  # For those, among placeholders such as "-" and "NA".


def sample_of(column: pl.Series) -> list[str]:
    """The first cells that have a value, as text."""
    cells = as_text(column.drop_nulls().head(CELLS_SEARCHED)).to_list()
    values = [cell for cell in cells if cell.strip(" \t-[]") and cell not in MISSING]
    return values[:SAMPLE_CELLS]


def are_cards(sample: Sequence[str]) -> bool:
    return bool(sample) and at_least_half(map(is_like_cards, sample))


class ColumnSamples:
    """The names of a table's columns, and what each seems to hold."""

    def __init__(self, cells: pl.DataFrame, origin: Place) -> None:
        self.origin = origin
        self.names = cells.columns
        self._samples = {column.name: sample_of(column) for column in cells}

    def is_empty(self, name: str) -> bool:
        return not self._samples[name]

    def holds_cards(self, name: str) -> bool:
        return are_cards(self._samples[name]) and not is_named(ID_NAME, name)

    def holds_single_cards(self, name: str) -> bool:
        """Whether most cells hold no more than one card."""
        return most(card_count(cell) <= 1 for cell in self._samples[name])

    def holds_numbers(self, name: str) -> bool:
        return most(map(is_number, self._samples[name]))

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
