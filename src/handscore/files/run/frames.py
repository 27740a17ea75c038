"""Scoring Polars, pandas and Arrow tables."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from numbers import Number
from typing import Any, TypeVar

import polars as pl

from handscore.cards import Card, parse_cards, spell
from handscore.errors import InputError
from handscore.files.detect.layout import find_layout, names_in
from handscore.files.options import Names, make_options
from handscore.files.progress import Meter
from handscore.files.score.rows import result_names, score_laid_out
from handscore.files.summary import Tally
from handscore.files.table import CHUNK_ROWS, Table, check_names, frame_of, free_names, numbered
from handscore.poker.game import Game
from handscore.wording import quote

Frame = TypeVar("Frame")

NAME = "The frame"
SAMPLE_ROWS = 1000


@contextmanager
def _flags_as_arguments() -> Iterator[None]:
    """Messages are worded for the command. A frame's user has only arguments."""
    try:
        yield
    except InputError as error:
        message = re.sub(r"(?<= )--(hand|board|deal|game)\b", r"\1=", str(error))
        message = message.replace("--layout uci", 'layout="uci"')
        raise InputError(message.replace("--on-error keep", 'on_error="keep"')) from None


@_flags_as_arguments()
def score_frame(
    frame: Frame,
    *,
    columns: Names | None = None,
    game: str | Game = "poker",
    hand: Names | None = None,
    board: Names | None = None,
    deal: Names | None = None,
    layout: str | None = None,
    on_error: str = "stop",
    opponents: int = 1,
    trials: int | None = None,
    seed: int = 0,
) -> Frame:
    """A new table of the same kind, with scores added. The options are those of `score_file`.

    Errors count rows from 0. The columns that were used are logged to "handscore", as INFO.

    >>> score_frame(pl.DataFrame({"hand": ["9H 10D JD 10C 2S"]})).row(0)
    ('9H 10D JD 10C 2S', 'pair', 3115, 8)
    """
    options = make_options(
        game=game, columns=columns, hand=hand, board=board, deal=deal, layout=layout,
        on_error=on_error, opponents=opponents, trials=trials, seed=seed,
    )  # fmt: skip
    kind, tally = _kind_of(frame), Tally()
    labels = [str(label) for label in kind.labels]
    check_names(labels, NAME)
    names = free_names(labels)
    sample = frame_of([kind.column(at, SAMPLE_ROWS).alias(n) for at, n in enumerate(names)])
    found = find_layout(sample, NAME, options, tally)
    used = {*names_in(found.hand + found.board), *found.deal, *found.empty}
    cells = frame_of([kind.column(at, None).alias(n) for at, n in enumerate(names) if n in used])
    chunks = numbered(cells.iter_slices(CHUNK_ROWS) if cells.height else [cells], 0)
    scored = score_laid_out(Table(NAME, "row", chunks), found, options, tally, Meter())
    results = pl.concat([chunk.results for chunk in scored], rechunk=True)
    results.columns = result_names(results.columns, names, tally)
    joined: Frame = kind.joined(results)
    return joined


def _kind_of(frame: Any) -> "_Polars | _Pandas | _Arrow":
    pandas, arrow = sys.modules.get("pandas"), sys.modules.get("pyarrow")
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return _Polars(frame.lazy().collect(), lazy=isinstance(frame, pl.LazyFrame))
    if pandas and isinstance(frame, pandas.DataFrame):
        return _Pandas(frame)
    if arrow and isinstance(frame, arrow.Table | arrow.RecordBatch):
        return _Arrow(frame)
    raise InputError(
        f"score_frame takes a Polars, pandas or Arrow table, not {quote(type(frame).__name__)}. "
        "For a path use score_file, and for a list or one column use evaluate_many."
    )


@dataclass(frozen=True)
class _Polars:
    frame: pl.DataFrame
    lazy: bool

    @property
    def labels(self) -> Sequence[object]:
        return self.frame.columns

    def column(self, place: int, rows: int | None) -> pl.Series:
        column = self.frame.to_series(place).slice(0, rows)
        return _from_objects(column.to_list()) if column.dtype == pl.Object else column

    def joined(self, results: pl.DataFrame) -> Any:
        joined = self.frame.hstack(results)
        return joined.lazy() if self.lazy else joined


@dataclass(frozen=True)
class _Pandas:
    frame: Any

    @property
    def labels(self) -> Sequence[object]:
        return list(self.frame.columns)

    def column(self, place: int, rows: int | None) -> pl.Series:
        column = self.frame.iloc[:rows, place].rename("")
        if column.dtype != object:
            with suppress(ImportError, TypeError, ValueError, NotImplementedError):
                return pl.Series(column)
        return _from_objects(column.astype(object).where(column.notna(), None).tolist())

    def joined(self, results: pl.DataFrame) -> Any:
        joined = self.frame.copy(deep=False)
        for column in results:
            joined[column.name] = _pandas_array(column)
        return joined


def _pandas_array(column: pl.Series) -> Any:
    """In the types that can hold an empty result, so that whole numbers stay whole."""
    pandas = sys.modules["pandas"]
    if column.dtype == pl.String:
        try:
            return column.to_pandas().array
        except ImportError:  # pandas can be installed without Arrow.
            return column.to_numpy()
    if column.dtype.is_float():
        return column.to_numpy(writable=True)
    array = pandas.arrays.BooleanArray if column.dtype == pl.Boolean else pandas.arrays.IntegerArray
    values = column.fill_null(strategy="zero").to_numpy(writable=True)
    return array(values, column.is_null().to_numpy(writable=True))


@dataclass(frozen=True)
class _Arrow:
    frame: Any

    @property
    def labels(self) -> Sequence[object]:
        return list(self.frame.column_names)

    def column(self, place: int, rows: int | None) -> pl.Series:
        column = self.frame.column(place).slice(0, rows)
        with suppress(pl.exceptions.PolarsError):
            return pl.Series(column)
        return _from_objects(column.to_pylist())

    def joined(self, results: pl.DataFrame) -> Any:
        joined = self.frame
        for column in results:
            joined = joined.append_column(
                column.name, column.to_arrow(compat_level=pl.CompatLevel.oldest())
            )
        return joined


def _from_objects(values: list[Any]) -> pl.Series:
    """Python objects as text. Lists of cards are spelled, and a bare number is no card."""
    return pl.Series(
        [v if v is None or type(v) is str else _text(v) for v in values], dtype=pl.String
    )


def _text(value: Any) -> str:
    if isinstance(value, list | tuple | set | frozenset) or getattr(value, "ndim", 0) > 0:
        items = [item for item in value if item is not None]
        if len(items) > 2 and all(type(item) is str for item in items):
            return " ".join(items)
        if not items or any(isinstance(i, Card) or not isinstance(i, Number) for i in items):
            with suppress(InputError):
                return spell(parse_cards(items))
    return str(value)
