"""Separated text, split into cells. Polars reads the regular lines, and a pattern the odd ones.

A reader that trusts every quote lets one stray quote swallow the rows after it. Here a quote
opens a cell only if another closes it, and no line changes how the regular lines are read.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import polars as pl

from handscore.combinatorics.arrays import Indices
from handscore.files.detect.cell_kinds import card_count
from handscore.files.table import Chunk, RowFaults, chunk_rows
from handscore.kernels.simd.threads import in_threads
from handscore.text.lines import MAX_LINE, TextBlock, count_lines
from handscore.wording import quote

WHOLE_LINES = "\0"  # As a separator, since no text holds it.

_QUOTED = rb'"((?:[^"]++|"")*+)'


class Record(NamedTuple):
    """One row of text. It is `open` if a quoted cell may go on past the end of the data."""

    cells: list[str]
    end: int
    stray_quote: bool
    open: bool


@dataclass(frozen=True)
class Splitter:
    """Reads one record at a time, however it is quoted."""

    separator: str

    @cached_property
    def _cell(self) -> re.Pattern[bytes]:
        mark = re.escape(self.separator.encode())
        if self.separator == WHOLE_LINES:
            return re.compile(rb"(?:(?!)()|([^\r\n]*))(\r\n?|\n)")
        return re.compile(rb'(?: *+%b" *?|([^%b\r\n]*))(%b|\r\n?|\n)' % (_QUOTED, mark, mark))

    @cached_property
    def _open_cell(self) -> re.Pattern[bytes]:
        return re.compile(rb" *+%b\Z" % _QUOTED)

    def record(self, data: bytes, start: int) -> Record:
        record = self._record(data, start)
        lines = data[start : record.end].splitlines(keepends=True)
        if len(lines) > 1 and self._are_rows(lines):
            return self._record(lines[0], 0)._replace(end=start + len(lines[0]), open=False)
        return record

    def _are_rows(self, lines: list[bytes]) -> bool:
        """Whether two stray quotes have joined rows: these are alike, down to a column of cards."""
        rows = [line.decode().split(self.separator) for line in lines if line.strip()]
        if len(rows[0]) < 2 or any(len(row) != len(rows[0]) for row in rows):
            return False
        return any(all(map(card_count, column)) for column in zip(*rows, strict=True))

    def _record(self, data: bytes, start: int) -> Record:
        cells, stray, is_open = [], False, False
        while cell := self._cell.match(data, start):
            quoted, bare, after = cell.groups()
            cells.append((bare if quoted is None else quoted.replace(b'""', b'"')).decode())
            if bare and self.separator != WHOLE_LINES and bare.lstrip(b" ").startswith(b'"'):
                stray |= bare.count(b'"') % 2 == 1
                is_open |= bool(self._open_cell.match(data, start))
            start = cell.end()
            if after in b"\r\n":
                break
        return Record(cells, start, stray, is_open)

    def records(self, data: bytes) -> Iterator[Record]:
        start = 0
        while start < len(data):
            yield (record := self.record(data, start))
            start = record.end


@dataclass(frozen=True)
class Reader:
    """Reads blocks of text as rows with these names.

    A short row ends in empty cells. The surplus of a long one is kept in its last cell, and is
    a fault unless `ragged`.
    """

    splitter: Splitter
    names: Sequence[str]
    ragged: bool = False

    def chunks(self, blocks: Iterable[TextBlock], threads: int) -> Iterator[Chunk]:
        rest, most = None, chunk_rows(len(self.names))
        pieces = (piece for block in blocks for piece in _at_most(most, block))
        for block, cells in in_threads(lambda b: (b, self._quickly(b.data)), pieces, threads):
            if cells is not None and not rest:
                yield Chunk(cells, np.arange(block.line, block.line + cells.height))
                continue
            chunk, rest = self._mixed(
                TextBlock(rest.line, rest.data + block.data) if rest else block
            )
            yield chunk
        if rest:
            yield self._mixed(rest, last=True)[0]

    def _quickly(self, data: bytes) -> pl.DataFrame | None:
        """The cells of a block, if every line of it is regular."""
        text = _without_lone_returns(data)
        if self._oddly_quoted(text).size:
            return None
        with suppress(pl.exceptions.ComputeError):  # Some line has too many cells.
            return self._regular(text)
        # It may be only that each line ends in a separator.
        mark = self.splitter.separator.encode()
        with suppress(pl.exceptions.ComputeError):
            return self._regular(text.replace(mark + b"\n", b"\n").replace(mark + b"\r\n", b"\n"))
        return None

    def _regular(self, text: bytes) -> pl.DataFrame:
        # With a header of our own, Polars guesses neither the width nor a compression.
        separator = self.splitter.separator
        numbers = [str(number) for number in range(len(self.names))]
        cells = pl.read_csv(
            f"{separator.join(numbers)}\n".encode() + text,
            separator=separator,
            quote_char=None if separator == WHOLE_LINES else '"',
            infer_schema=False,
        )
        cells.columns = list(self.names)
        return cells

    def _oddly_quoted(self, text: bytes) -> Indices:
        if self.splitter.separator == WHOLE_LINES or b'"' not in text:
            return np.empty(0, np.intp)
        mark = f"\\x{ord(self.splitter.separator):02x}"
        cell = f'(?:"(?:[^"]|"")*"|[^"{mark}]*)'
        return np.flatnonzero(
            ~split_lines(text).str.contains(f"^{cell}(?:{mark}{cell})*$").to_numpy()
        )

    def _too_long(self, text: bytes) -> Indices:
        """The lines, of those that are quoted regularly, that have too many cells."""
        data = np.frombuffer(text, np.uint8)
        ends, quotes = np.flatnonzero(data == ord("\n")), np.flatnonzero(data == ord('"'))
        marks = np.flatnonzero(data == ord(self.splitter.separator))
        lines = np.searchsorted(ends, marks)
        earlier = np.searchsorted(quotes, np.append(0, ends))[lines]
        unquoted = (np.searchsorted(quotes, marks) - earlier) % 2 == 0
        return np.flatnonzero(np.bincount(lines[unquoted]) >= len(self.names))

    def _mixed(self, block: TextBlock, *, last: bool = False) -> tuple[Chunk, TextBlock | None]:
        """The rows of a block, and the start of any record that the next block may finish."""
        text = _without_lone_returns(block.data)
        odd = np.union1d(self._oddly_quoted(text), self._too_long(text))
        starts = np.r_[0, np.flatnonzero(np.frombuffer(text, np.uint8) == ord("\n")) + 1]
        regular = np.ones(len(starts) - 1, bool)
        records: dict[int, Record] = {}
        pieces, done, rest = [], 0, None
        for line, start in zip(odd.tolist(), starts[odd].tolist(), strict=True):
            if start < done:
                continue  # It is inside a quoted cell.
            pieces.append(text[done:start])
            record = self.splitter.record(block.data, start)
            if record.open and not last and len(text) - start <= MAX_LINE:
                rest, done = TextBlock(block.line + line, block.data[start:]), len(text)
                regular[line:] = False
                break
            records[line], done = record, record.end
            regular[line : line + count_lines(block.data[start:done])] = False
        rows = [self._fitted(record.cells) for record in records.values()]
        by_hand = pl.DataFrame(rows, dict.fromkeys(self.names, pl.String), orient="row")
        cells = self._regular(b"".join([*pieces, text[done:]])).vstack(by_hand)
        lines = np.r_[np.flatnonzero(regular), np.fromiter(records, np.intp)]
        order = np.argsort(lines, kind="stable")
        lines = lines[order]
        faults: RowFaults = {
            int(np.searchsorted(lines, line)): fault
            for line, record in records.items()
            if (fault := self._fault(record))
        }
        return Chunk(cells[order], lines + block.line, faults), rest

    def _fitted(self, cells: list[str]) -> list[str | None]:
        last, separator = len(self.names) - 1, self.splitter.separator
        if any(map(str.strip, cells[last + 1 :])):
            cells = [*cells[:last], separator.join(cells[last:])]
        return [cell or None for cell in (cells + [""] * last)[: last + 1]]

    def _fault(self, record: Record) -> str | None:
        surplus = any(map(str.strip, record.cells[len(self.names) :])) and not self.ragged
        if not surplus and not record.stray_quote:
            return None
        text = quote(self.splitter.separator.join(record.cells))
        if record.stray_quote:
            return f"{text} opens a quote that it does not close. Close it, or take it out."
        return (
            f"{text} has {len(record.cells):,} cells, and the table has {len(self.names):,}. "
            f"Put quotes around a cell that holds {quote(self.splitter.separator)}."
        )


def _at_most(lines: int, block: TextBlock) -> Iterator[TextBlock]:
    """A block in pieces of so many lines."""
    is_end = np.frombuffer(_without_lone_returns(block.data), np.uint8) == ord("\n")
    if (count := int(np.count_nonzero(is_end))) <= lines:
        yield block
        return
    lines = math.ceil(count / math.ceil(count / lines))  # In pieces of one size.
    cuts = [0, *(np.flatnonzero(is_end)[lines - 1 : -1 : lines] + 1).tolist(), len(block.data)]
    for number, (start, end) in enumerate(pairwise(cuts)):
        yield TextBlock(block.line + number * lines, block.data[start:end])


def _without_lone_returns(data: bytes) -> bytes:
    """Polars ends lines only at line feeds. This change leaves every offset as it was."""
    if b"\r" not in data:
        return data
    text = np.frombuffer(data, np.uint8)
    lone = text == ord("\r")
    lone[:-1] &= text[1:] != ord("\n")
    return np.where(lone, np.uint8(ord("\n")), text).tobytes() if lone.any() else data


def split_lines(data: bytes) -> pl.Series:
    """The lines of a block, without their ends."""
    reader = Reader(Splitter(WHOLE_LINES), ["line"])
    return reader._regular(_without_lone_returns(data)).to_series().fill_null("")
