"""Excel workbooks. calamine gives each cell in its own type, and holds a sheet in memory whole."""

import io
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from itertools import islice, zip_longest
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

import polars as pl
from python_calamine import CalamineError, CalamineWorkbook

from handscore.errors import Place, within
from handscore.files.read.sheet_survey import Address, SheetSurvey, survey
from handscore.files.table.chunks import frame_of
from handscore.files.table.names import check_width
from handscore.files.table.types import EXACT_AS_FLOAT
from handscore.wording import counted, quote

ZIP_MARK = b"PK\x03\x04"  # A workbook is a zip archive.

# calamine takes 32 bytes for every cell up to the last row and column, filled or not. So a sheet
# may span this many cells, or so many times its filled ones. Round numbers, and a stated limit.
FREE_SPAN = 5_000_000
SPAN_PER_CELL = 20
BATCH_ROWS = 256  # As Python lists at once: too few to start the garbage collector, which is slow.

EMPTY = ""
# The type of a column, by the Python types of its cells. Any other mixture is text.
_TYPES: dict[frozenset[type], pl.DataType] = {
    frozenset([bool]): pl.Boolean(),
    frozenset([int]): pl.Int64(),
    frozenset([float]): pl.Float64(),
    frozenset([int, float]): pl.Float64(),
    frozenset([date]): pl.Date(),
    frozenset([datetime]): pl.Datetime("ms"),
    frozenset([date, datetime]): pl.Datetime("ms"),
    frozenset([time]): pl.Time(),
    frozenset([timedelta]): pl.Duration("ms"),
}


class Workbook:
    """A workbook. Only the sheet that was last asked for is kept in memory."""

    def __init__(self, data: bytes, file: Place) -> None:
        self.file = file
        with _reading(file):
            self._archive = ZipFile(io.BytesIO(data))
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        self.sheets = self._book.sheet_names
        self._loaded: dict[str, Sheet] = {}

    def place_of(self, sheet: str) -> Place:
        """Messages name only the file. The sheet goes into an error's data."""
        return within(self.file.name, None, **self.file.where, sheet=sheet)

    def sheet(self, name: str) -> "Sheet":
        if name not in self._loaded:
            self._loaded.clear()
            place = self.place_of(name)
            with _reading(place):
                found = survey(self._archive, name)
                _check_span(found, name, place)
                cells = self._book.get_sheet_by_name(name)
                if cells.end and not found.filled:  # It is in a format that has no survey.
                    filled = sum(len(row) - row.count(EMPTY) for row in cells.iter_rows())
                    _check_span(SheetSurvey(filled, Address(*cells.end)), name, place)
                self._loaded[name] = Sheet(cells, found, place)
        return self._loaded[name]


class Sheet:
    """The cells of a sheet, from its first row and from the first column that is in use.

    Attributes:
        columns_with_formulas: The places of those with a formula that has no stored value.
    """

    def __init__(self, cells: Any, found: SheetSurvey, place: Place) -> None:
        self._cells, self._place = cells, place
        unread = found.formulas | found.errors
        corners = [*unread, *([cells.start, cells.end] if cells.start else [])]
        self._height = max((row + 1 for row, _ in corners), default=0)
        self._left = min((column for _, column in corners), default=0)
        self._width = max((column + 1 for _, column in corners), default=0) - self._left
        check_width(self._width, place)
        self._unread: dict[int, dict[int, str]] = {}
        for (row, column), text in unread.items():
            self._unread.setdefault(row, {})[column - self._left] = text
        self.columns_with_formulas = sorted({column - self._left for _, column in found.formulas})

    def first_rows(self, rows: int) -> list[list[str]]:
        """The top of the sheet, as text."""
        with _reading(self._place):
            return [list(map(_as_shown, row)) for row in islice(self._rows(), rows)]

    def rows_from(self, start: int) -> pl.DataFrame:
        """The rows below any header. A column keeps its type if all its cells have one."""
        with _reading(self._place):
            types: list[set[type]] = [set() for _ in range(self._width)]
            for batch in self._batches(start):
                for seen, cells in zip(types, batch, strict=True):
                    seen |= {type(cell) for cell in cells if cell != EMPTY}
            kinds = [_TYPES.get(frozenset(seen), pl.String()) for seen in types]
            frames = [pl.DataFrame([*map(_column, batch, kinds)]) for batch in self._batches(start)]
        return (
            frame_of(map(_whole_if_so, pl.concat(frames, rechunk=True)))
            if frames
            else pl.DataFrame()
        )

    def _batches(self, start: int) -> Iterator[list[tuple[Any, ...]]]:
        """Some rows at a time, by column."""
        rows = islice(self._rows(), start, None)
        while batch := list(islice(rows, BATCH_ROWS)):
            yield list(zip(*batch, strict=True))

    def _rows(self) -> Iterator[list[Any]]:
        """With the cells that calamine reads as empty, which may lie outside those it has."""
        start = self._cells.start
        rows = self._cells.iter_rows() if start else ()
        if not self._unread:
            yield from rows
            return
        margin = [EMPTY] * (start[1] - self._left if start else 0)
        for number, cells in zip_longest(range(self._height), rows):
            row = margin + (cells or [])
            row += [EMPTY] * (self._width - len(row))
            for column, text in self._unread.get(number, {}).items():
                row[column] = text
            yield row


def _check_span(found: SheetSurvey, name: str, place: Place) -> None:
    span = (found.last.row + 1) * (found.last.column + 1)
    if span > max(FREE_SPAN, SPAN_PER_CELL * found.filled):
        raise place.error(
            f"{place}: the sheet {quote(name)} reaches to {found.last}, with only "
            f"{counted(found.filled, 'cell')} filled. Delete the stray cells far from the table, "
            "or save it as CSV."
        )


@contextmanager
def _reading(origin: Place) -> Iterator[None]:
    try:
        yield
    except OverflowError:
        message = f"{origin} has a number too large to be a time. Format it as a number."
        raise origin.error(message) from None
    except BaseException as error:
        damage = CalamineError | BadZipFile | ParseError | zlib.error | LookupError | EOFError
        # A panic in Rust has a class that cannot be imported.
        is_panic = type(error).__name__ == "PanicException"
        if not is_panic and not isinstance(error, damage | OSError | RuntimeError | UnicodeError):
            raise
        message = f"{origin} is not a workbook that I can read. Save it as .xlsx."
        raise origin.error(message) from None


def _column(cells: Sequence[Any], kind: pl.DataType) -> pl.Series:
    if kind == pl.String:
        cells = [cell if type(cell) is str else _as_shown(cell) for cell in cells]
    # Not strict, so that a date stands for its midnight, and a whole number for a float.
    return pl.Series([None if cell == EMPTY else cell for cell in cells], dtype=kind, strict=False)


def _whole_if_so(column: pl.Series) -> pl.Series:
    """Excel stores every number as a float."""
    if column.dtype != pl.Float64:
        return column
    whole = column.cast(pl.Int64, strict=False)
    return whole if whole.cast(pl.Float64).eq_missing(column).all() else column


def _as_shown(cell: Any) -> str:
    """A cell as text, much as a spreadsheet shows it, but with nothing rounded."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float) and cell.is_integer() and abs(cell) <= EXACT_AS_FLOAT:
        return str(int(cell))
    if isinstance(cell, timedelta):
        hours, rest = divmod(abs(cell), timedelta(hours=1))
        sign = "-" if cell < timedelta(0) else ""
        return f"{sign}{hours}{str(rest).removeprefix('0')}"
    return str(cell)
