"""A table as it passes through: a chunk of rows at a time, so that memory stays flat."""

import json
import pickle
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Generic, TypeAlias, TypeVar

import numpy as np
import polars as pl

from handscore.combinatorics.arrays import Indices
from handscore.errors import InputError
from handscore.wording import quote

MAX_COLUMNS = 5_000
CHUNK_ROWS = 250_000
CHUNK_CELLS = 2_500_000
EXACT_AS_FLOAT = 2**53

RowFaults: TypeAlias = dict[int, str]
T = TypeVar("T")


@dataclass(frozen=True)
class Chunk:
    """Some rows of a table.

    cells: the input, as it was.
    places: the line or row of each, as its user would count it.
    faults: what is wrong with any that could not be read, by position in the chunk.
    objects: the text of each row of JSON Lines, which is written back untouched.
    results: the columns to add. They are named last, once all the input's names are known.
    """

    cells: pl.DataFrame
    places: Indices
    faults: RowFaults = field(default_factory=dict)
    objects: pl.Series | None = None
    results: pl.DataFrame = field(default_factory=pl.DataFrame)

    def pieces(self, size: int) -> Iterator["Chunk"]:
        """The rows of a chunk that has no results yet, so many at a time."""
        if len(self.places) <= size:
            yield self
            return
        for start in range(0, len(self.places), size):
            rows = slice(start, start + size)
            faults = {
                at - start: text for at, text in self.faults.items() if 0 <= at - start < size
            }
            objects = None if self.objects is None else self.objects[rows]
            yield Chunk(self.cells[rows], self.places[rows], faults, objects)


@dataclass(frozen=True)
class Table:
    """At least one chunk, all with the same columns. A place is a "line" or a "row"."""

    name: str
    place: str
    chunks: Iterator[Chunk]


def numbered(frames: Iterable[pl.DataFrame], first: int) -> Iterator[Chunk]:
    for frame in frames:
        yield Chunk(frame, np.arange(first, first + frame.height))
        first += frame.height


def frame_of(columns: Iterable[pl.Series]) -> pl.DataFrame:
    """Given a list, Polars would rename a column that has no name."""
    return pl.DataFrame({column.name: column for column in columns})


def chunk_rows(width: int) -> int:
    """How many rows a chunk may have. Short or sparse rows take far more room than their text."""
    return min(CHUNK_ROWS, CHUNK_CELLS // max(width, 1))


def check_width(width: int, name: str) -> None:
    if width > MAX_COLUMNS:
        raise InputError(
            f"{name} has {width:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Put each hand in a row of its own."
        )


def check_names(names: Sequence[str], name: str) -> None:
    check_width(len(names), name)
    for column in names:
        if column.startswith("^") and not _is_usable(column):
            raise InputError(
                f"{name} has a column {quote(column)}, which Polars takes for a pattern. "
                "Rename it, without the ^."
            )


def _is_usable(column: str) -> bool:
    with suppress(pl.exceptions.PolarsError):
        return bool(pl.DataFrame({column: []}).select(column).width)
    return False


def free_names(wanted: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, with _2, _3 and so on after any that is in use."""
    names, used, reserved = [], set(taken), set(wanted)
    for name in wanted:
        if name in used:
            others = (f"{name}_{number}" for number in count(2))
            name = next(other for other in others if other not in used and other not in reserved)
        used.add(name)
        names.append(name)
    return names


def stored(column: pl.Series) -> pl.Series:
    """A type of another library, such as the periods of pandas, as the plain values behind it."""
    return column.ext.storage() if isinstance(column.dtype, pl.BaseExtension) else column


def as_text(column: pl.Series) -> pl.Series:
    """A column of any type as text. Lists and records become JSON, and bytes hexadecimal."""
    column = stored(column)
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


class Spool(Generic[T]):
    """Things set aside on disk for a second pass, in a file that vanishes with the process."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._length = 0

    def append(self, thing: T) -> None:
        with _temporary_space():
            pickle.dump(thing, self._file, pickle.HIGHEST_PROTOCOL)
            self._file.flush()
        self._length += 1

    def __iter__(self) -> Iterator[T]:
        self._file.seek(0)
        return (pickle.load(self._file) for _ in range(self._length))

    def close(self) -> None:
        self._file.close()


@contextmanager
def _temporary_space() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(
            error.errno,
            f"{tempfile.gettempdir()} cannot hold the rows that wait for a second pass: "
            f"{error.strerror}. Set TMPDIR to a folder with more room.",
        ) from None


def unified(chunks: Iterable[Chunk], name: str) -> Iterator[Chunk]:
    """The chunks, each with every column that any has, in a type that holds all its values."""
    types: dict[str, set[pl.DataType]] = {}
    spool, huge = Spool[Chunk](), set()
    try:
        for chunk in chunks:
            spool.append(chunk)
            for column in chunk.cells:
                types.setdefault(column.name, set()).add(column.dtype)
                if column.dtype == pl.Int64 and _is_huge(column):
                    huge.add(column.name)
            check_width(len(types), name)
        schema = {
            column: _common(kinds - {pl.Null()}, huge=column in huge)
            for column, kinds in types.items()
        }
        for chunk in spool:
            columns = [_as_type(chunk, column, kind) for column, kind in schema.items()]
            yield replace(chunk, cells=frame_of(columns))
    finally:
        spool.close()


def _is_huge(whole: pl.Series) -> bool:
    """Whether a float would round any of these numbers."""
    return not whole.is_between(-EXACT_AS_FLOAT, EXACT_AS_FLOAT).all()


def _common(types: set[pl.DataType], *, huge: bool) -> pl.DataType:
    if len(types) == 1:
        return next(iter(types))
    if types and all(kind.is_signed_integer() for kind in types):
        return pl.Int64()
    return pl.Float64() if types == {pl.Int64(), pl.Float64()} and not huge else pl.String()


def _as_type(chunk: Chunk, name: str, kind: pl.DataType) -> pl.Series:
    column = chunk.cells.get_column(name, default=None)
    if column is None:
        return pl.Series(name, dtype=kind).extend_constant(None, len(chunk.places))
    return as_text(column) if kind == pl.String else column.cast(kind)
