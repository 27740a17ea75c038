"""Polars, pandas and Arrow tables: a new one of the same kind, with the results added."""

import sys
from typing import Any

import polars as pl

from handscore.files.read.frames import OpenFrame, PandasFrame, PolarsFrame


def with_results(source: OpenFrame, results: pl.DataFrame) -> Any:
    if isinstance(source, PolarsFrame):
        joined = source.frame.hstack(results)
        return joined.lazy() if source.was_lazy else joined
    if isinstance(source, PandasFrame):
        return _pandas_with(source.frame, results)
    return _arrow_with(source.frame, results)


def _pandas_with(frame: Any, results: pl.DataFrame) -> Any:
    joined = frame.copy(deep=False)
    padding = [""] * (frame.columns.nlevels - 1)
    has_levels = isinstance(frame.columns, sys.modules["pandas"].MultiIndex)
    for column in results:
        label = (column.name, *padding) if has_levels else column.name
        joined.insert(joined.shape[1], label, _pandas_array(column))
    return joined


def _pandas_array(column: pl.Series) -> Any:
    """In the types that can hold an empty result, so that whole numbers stay whole."""
    arrays = sys.modules["pandas"].arrays
    if column.dtype == pl.String:
        return column.to_pandas().array
    if column.dtype.is_float():
        return column.to_numpy(writable=True)
    nullable = arrays.BooleanArray if column.dtype == pl.Boolean else arrays.IntegerArray
    values = column.fill_null(strategy="zero").to_numpy(writable=True)
    return nullable(values, column.is_null().to_numpy(writable=True))


def _arrow_with(table: Any, results: pl.DataFrame) -> Any:
    from handscore.files.table.arrow import with_columns

    return with_columns(table, results)
