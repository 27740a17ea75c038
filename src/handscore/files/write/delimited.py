"""CSV and TSV, with no cell that a spreadsheet would run as a formula."""

import io

import polars as pl

from handscore.files.table.chunks import Chunk, frame_of
from handscore.files.table.names import unique_names
from handscore.files.table.types import as_text

# More columns of text than this are copied into one piece of memory before they are searched.
# A round number, not tuned.
FEW_COLUMNS = 20

_FORMULA = r"^\s*[=+\-@＝＋－＠]"
# What starts like a formula and is harmless: an amount with a sign, or a dash for no value.
_SIGNED_NUMBER = r"^\s*[+-](\s*[$€£]?[.,]?\d[\d.,' \u00a0]*([eE][+-]?\d+)?[%€]?|-*)\s*$"


def as_delimited(chunk: Chunk, separator: str, *, header: bool, verbatim: bool) -> bytes:
    columns = [column if column.dtype.is_numeric() else as_text(column) for column in chunk.cells]
    if verbatim:
        frame = frame_of([*columns, *chunk.results])
    else:
        frame = frame_of([*_all_escaped(columns), *chunk.results])
        frame.columns = unique_names(_escaped(pl.Series(frame.columns, dtype=pl.String)).to_list())
    text = io.BytesIO()
    frame.write_csv(text, separator=separator, include_header=header)
    return text.getvalue()


def _all_escaped(columns: list[pl.Series]) -> list[pl.Series]:
    """The columns of text are treated as one, since a table may have thousands."""
    texts = [column for column in columns if column.dtype == pl.String]
    if not texts or texts[0].is_empty():
        return columns
    rows = len(texts[0])
    joined = _escaped(pl.concat(texts, rechunk=len(texts) > FEW_COLUMNS))
    escaped = {
        column.name: joined.slice(index * rows, rows).alias(column.name)
        for index, column in enumerate(texts)
    }
    return [escaped.get(column.name, column) for column in columns]


def _escaped(column: pl.Series) -> pl.Series:
    """With an apostrophe before any cell that a spreadsheet would run as a formula."""
    is_formula = column.str.contains(_FORMULA)
    if not is_formula.any():
        return column
    is_formula &= ~column.str.contains(_SIGNED_NUMBER)
    return ("'" + column).zip_with(is_formula, column).alias(column.name)
