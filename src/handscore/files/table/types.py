"""The types of columns: any of them as text, and one type that holds several."""

import json

import polars as pl

EXACT_AS_FLOAT = 2**53  # A float holds every whole number up to this.


def plain_values(column: pl.Series) -> pl.Series:
    """A type of another library, such as the periods of pandas, as the plain values behind it."""
    return column.ext.storage() if isinstance(column.dtype, pl.BaseExtension) else column


def as_text(column: pl.Series) -> pl.Series:
    """A column of any type as text. Lists and records become JSON, and bytes hexadecimal."""
    column = plain_values(column)
    if column.dtype.is_nested():
        texts = [None if cell is None else to_json(cell) for cell in column.to_list()]
        return pl.Series(column.name, texts, pl.String)
    if column.dtype == pl.Binary:
        return column.bin.encode("hex")
    if column.dtype == pl.Duration:
        return column.dt.to_string()
    return column.cast(pl.String)


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)


def has_huge_integer(column: pl.Series) -> bool:
    """Whether a float would round any number of the column."""
    return column.dtype == pl.Int64 and not column.is_between(-EXACT_AS_FLOAT, EXACT_AS_FLOAT).all()


def common_type(types: set[pl.DataType], *, huge_integers: bool) -> pl.DataType:
    """A type that holds the values of all these unchanged. Text is the last resort."""
    types = types - {pl.Null()}
    if len(types) == 1:
        return next(iter(types))
    if types and all(kind.is_signed_integer() for kind in types):
        return pl.Int64()
    if types == {pl.Int64(), pl.Float64()} and not huge_integers:
        return pl.Float64()
    return pl.String()
