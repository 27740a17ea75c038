"""Excel workbooks."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import fastexcel
import polars as pl

from handscore.errors import Place, within
from handscore.files.table.names import check_width
from handscore.files.table.types import as_text

ZIP_MARK = b"PK\x03\x04"  # A workbook is a zip archive.
NO_DAY = datetime.date(1899, 12, 31)  # The date that a time of day alone is read with.


class Workbook:
    """A workbook, which is read into memory whole."""

    def __init__(self, data: bytes, file: Place) -> None:
        self.file = file
        with _reading(file):
            self._book = fastexcel.read_excel(data)
        self.sheets = self._book.sheet_names

    def place_of(self, sheet: str) -> Place:
        """Messages name only the file. The sheet goes into an error's data."""
        return within(self.file.name, None, **self.file.where, sheet=sheet)

    def first_rows(self, sheet: str, rows: int) -> list[list[str]]:
        """The top of a sheet, as text."""
        with _reading(self.place_of(sheet)):
            top = self._book.load_sheet(
                sheet, header_row=None, skip_rows=0, n_rows=rows, dtypes="string"
            )
            check_width(top.width, self.place_of(sheet))
            return [[cell or "" for cell in row] for row in top.to_polars().rows()]

    def rows_from(self, sheet: str, start: int) -> pl.DataFrame:
        """The rows below any header, whose numbers and dates then keep their types."""
        load = partial(self._book.load_sheet, sheet, header_row=None, skip_rows=start)
        with _reading(self.place_of(sheet)):
            columns = [_as_shown(column) for column in load(schema_sample_rows=None).to_polars()]
            # Among numbers, the reader takes words such as "n/a" for empty cells.
            if any(column.dtype != pl.String and column.has_nulls() for column in columns):
                columns = list(map(_with_words, columns, load(dtypes="string").to_polars()))
        return pl.DataFrame(columns)


@contextmanager
def _reading(origin: Place) -> Iterator[None]:
    try:
        yield
    except fastexcel.FastExcelError:
        message = f"{origin} is not a workbook that I can read. Save it as .xlsx."
        raise origin.error(message) from None


def _with_words(typed: pl.Series, texts: pl.Series) -> pl.Series:
    """A column as text if its type lost any of its cells, and else as it is."""
    return as_text(typed).fill_null(texts) if texts.null_count() < typed.null_count() else typed


def _as_shown(column: pl.Series) -> pl.Series:
    """Excel stores every number as a float, and every date or time as a date with a time."""
    if column.dtype == pl.Float64:
        whole = column.cast(pl.Int64, strict=False)
        return whole if whole.cast(pl.Float64).eq_missing(column).all() else column
    if column.dtype == pl.Datetime and (column.dt.truncate("1d") == column).all():
        return column.dt.date()
    if column.dtype == pl.Datetime and (column.dt.date() == NO_DAY).all():
        return column.dt.time()
    return column
