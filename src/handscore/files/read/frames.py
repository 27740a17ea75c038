"""Polars, pandas and Arrow tables. A column is converted only when it is asked for."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from numbers import Number
from typing import Any, TypeAlias

import polars as pl

from handscore.cards import Card, parse_cards, spell
from handscore.cards.objects import is_card_object
from handscore.errors import InputError
from handscore.wording import quote


@dataclass(frozen=True)
class PolarsFrame:
    frame: pl.DataFrame
    was_lazy: bool

    @property
    def labels(self) -> Sequence[object]:
        return self.frame.columns

    def column(self, index: int, rows: int | None = None) -> pl.Series:
        column = self.frame.to_series(index).slice(0, rows)
        return _from_objects(column.to_list()) if column.dtype == pl.Object else column


@dataclass(frozen=True)
class PandasFrame:
    frame: Any

    @property
    def labels(self) -> Sequence[object]:
        return list(self.frame.columns)

    def column(self, index: int, rows: int | None = None) -> pl.Series:
        column = self.frame.iloc[:rows, index].rename("")
        if column.dtype != object:
            with suppress(ImportError, TypeError, ValueError, NotImplementedError):
                return pl.Series(column)
        return _from_objects(column.astype(object).where(column.notna(), None).tolist())


@dataclass(frozen=True)
class ArrowFrame:
    frame: Any

    @property
    def labels(self) -> Sequence[object]:
        return list(self.frame.column_names)

    def column(self, index: int, rows: int | None = None) -> pl.Series:
        column = self.frame.column(index).slice(0, rows)
        with suppress(pl.exceptions.PolarsError):
            return pl.Series(column)
        return _from_objects(column.to_pylist())


# Each has its `labels`, and gives a `column`, or the first rows of one, as a Polars series.
OpenFrame: TypeAlias = PolarsFrame | PandasFrame | ArrowFrame


def open_frame(frame: Any) -> OpenFrame:
    # A library that was never imported cannot have made the frame.
    pandas, arrow = sys.modules.get("pandas"), sys.modules.get("pyarrow")
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return PolarsFrame(frame.lazy().collect(), was_lazy=isinstance(frame, pl.LazyFrame))
    if pandas and isinstance(frame, pandas.DataFrame):
        return PandasFrame(frame)
    if arrow and isinstance(frame, arrow.Table | arrow.RecordBatch):
        return ArrowFrame(frame)
    raise InputError(
        f"score_frame takes a Polars, pandas or Arrow table, not {quote(type(frame).__name__)}. "
        "For a path use score_file, and for a list or one column use evaluate_many.",
        option="frame",
    )


def _from_objects(values: list[Any]) -> pl.Series:
    texts = [value if value is None or type(value) is str else _text(value) for value in values]
    return pl.Series(texts, dtype=pl.String)


def _text(value: Any) -> str:
    """A Python object as text. A list of cards is spelled out, but bare numbers are no cards."""
    is_list = isinstance(value, list | tuple | set | frozenset) or getattr(value, "ndim", 0) > 0
    if is_card_object(value) and not is_list:
        with suppress(InputError):
            return str(Card(value))
    if not is_list:
        return str(value)
    items = [item for item in value if item is not None]
    # Two texts may be one card's rank and suit, which only `parse_cards` can tell.
    if len(items) > 2 and all(type(item) is str for item in items):
        return " ".join(items)
    are_numbers = all(isinstance(item, Number) and not isinstance(item, Card) for item in items)
    if not items or not are_numbers:
        with suppress(InputError):
            return spell(parse_cards(items))
    return str(value)
