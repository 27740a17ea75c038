"""Excel workbooks."""

import datetime
from collections.abc import Iterator
from functools import partial

import fastexcel
import numpy as np
import polars as pl

from handscore.errors import InputError
from handscore.files.detect.header import Row, column_names, find_top, holds_cards, names_cards
from handscore.files.options import ScoreOptions
from handscore.files.read.delimited import SAMPLE_ROWS, without_blanks
from handscore.files.summary import Tally
from handscore.files.table import Chunk, as_text, check_width
from handscore.wording import quote

NO_DAY = datetime.date(1899, 12, 31)


def read_workbook(data: bytes, name: str, options: ScoreOptions, tally: Tally) -> Iterator[Chunk]:
    """The sheet that holds cards, in one chunk: a sheet has at most a million rows."""
    try:
        book = fastexcel.read_excel(data)
        sheet, rows = _choose_sheet(book, name, options)
        top = find_top(rows, options, name)
        cells = _body(book, sheet, top.body)
    except fastexcel.FastExcelError:
        raise InputError(f"{name} is not a workbook that I can read. Save it as .xlsx.") from None
    if len(book.sheet_names) > 1:
        tally.note(f"{name}: read the sheet {quote(sheet)}.")
    names = column_names(rows, top, range(1, len(rows) + 1), name, options, tally)
    cells = cells if cells.width else pl.DataFrame(schema=dict.fromkeys(names, pl.String))
    cells.columns = names
    yield without_blanks(Chunk(cells, np.arange(cells.height) + top.body + 1), tally)


def _choose_sheet(
    book: fastexcel.ExcelReader, name: str, options: ScoreOptions
) -> tuple[str, list[Row]]:
    sheets = ", ".join(map(quote, book.sheet_names))
    wanted = [s for s in book.sheet_names if (options.sheet or s).casefold() == s.casefold()]
    if not wanted:
        raise InputError(f"{name} has no sheet {quote(options.sheet)}. Its sheets: {sheets}.")
    samples = {sheet: _first_rows(book, sheet, name) for sheet in wanted}
    named = [s for s in wanted if any(names_cards(row, options) for row in samples[s])]
    likely = [s for s in wanted if any(map(holds_cards, samples[s]))]
    found = [sheet for sheet in named if sheet in likely] or likely or named or wanted[:1]
    if len(found) > 1:
        raise InputError(f"{name} has cards on several sheets. Choose with --sheet: {sheets}.")
    return found[0], samples[found[0]]


def _first_rows(book: fastexcel.ExcelReader, sheet: str, name: str) -> list[Row]:
    top = book.load_sheet(sheet, header_row=None, skip_rows=0, n_rows=SAMPLE_ROWS, dtypes="string")
    check_width(top.width, name)
    return [[cell or "" for cell in row] for row in top.to_polars().rows()]


def _body(book: fastexcel.ExcelReader, sheet: str, start: int) -> pl.DataFrame:
    """The sheet is read again from below the header, so that numbers and dates keep their types."""
    load = partial(book.load_sheet, sheet, header_row=None, skip_rows=start)
    columns = [_as_shown(column) for column in load(schema_sample_rows=None).to_polars()]
    if any(column.dtype != pl.String and column.has_nulls() for column in columns):
        # Among numbers, the reader takes words such as "n/a" for empty cells.
        for at, texts in enumerate(load(dtypes="string").to_polars()):
            if texts.null_count() < (typed := columns[at]).null_count():
                columns[at] = as_text(typed).fill_null(texts)
    return pl.DataFrame(columns)


def _as_shown(column: pl.Series) -> pl.Series:
    """Excel stores every number as a fraction, and every date or time as both."""
    if column.dtype == pl.Float64:
        whole = column.cast(pl.Int64, strict=False)
        return whole if (whole.cast(pl.Float64).eq_missing(column)).all() else column
    if column.dtype == pl.Datetime and (column.dt.truncate("1d") == column).all():
        return column.dt.date()
    if column.dtype == pl.Datetime and (column.dt.date() == NO_DAY).all():
        return column.dt.time()
    return column
