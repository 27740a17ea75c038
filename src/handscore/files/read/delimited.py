"""Text, CSV and TSV: which separator a file has, and where its rows start."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
import polars as pl

from handscore.files.detect.cell_kinds import card_count, is_like_cards
from handscore.files.detect.header import Top, column_names, filled, find_top, names_cards
from handscore.files.options import ScoreOptions
from handscore.files.read.records import WHOLE_LINES, Reader, Splitter
from handscore.files.summary import Tally
from handscore.files.table import Chunk
from handscore.kernels.simd.threads import thread_count
from handscore.text.lines import TextBlock, count_lines

SEPARATORS = "\t;,|"  # Of two that fit a file, the earlier is less likely to be there by chance.
SAMPLE_ROWS = 200
SAMPLE_BYTES = 50_000
MAX_THREADS = 3  # Each holds two blocks in memory.

_STATED = re.compile(rb'"?sep=([\t -!#-~])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
# R's write.table puts spaces between quoted cells, and a row's number before each but the header.
_SPACED = re.compile(rb'^"[^"\r\n]*" "', re.MULTILINE)
_ROW_NAME = re.compile(rb'"\d+"')


@dataclass(frozen=True)
class Sample:
    """The first rows as one separator splits them, with the offset of each and of the end."""

    splitter: Splitter
    rows: list[list[str]]
    starts: list[int]


def read_delimited(
    blocks: Iterator[TextBlock], name: str, options: ScoreOptions, tally: Tally, *, is_table: bool
) -> Iterator[Chunk]:
    """The rows of a text file. Unless it `is_table` by its name, it may be one hand to a line."""
    block = _first_block(blocks, tally)
    separators = (
        SEPARATORS + " " if options.uci or _SPACED.search(block.data, 0, 1000) else SEPARATORS
    )
    if stated := _STATED.match(block.data):
        separators, block = (
            stated[1].decode(),
            TextBlock(block.line + 1, block.data[stated.end() :]),
        )
    samples = (_sample(block.data, separator) for separator in separators)
    sample = max(samples, key=lambda sample: _fit(sample, options))
    top = find_top(sample.rows, options, name)
    if _is_list(sample, top, options, is_table=is_table):
        sample = _sample(block.data, WHOLE_LINES)
        named = top.header is not None and names_cards(sample.rows[top.header], options)
        top = top if named else Top(None, 0)
    if top.header is not None and _has_row_names(sample, top, block.data):
        sample.rows[top.header].insert(0, "")
    lines = [block.line + count_lines(block.data[:at]) for at in sample.starts[: top.body + 1]]
    names = column_names(sample.rows, top, lines, name, options, tally)
    # Without a header, more cards than the first rows held are only a longer hand.
    ragged = top.header is None and all(
        card_count(cell) == 1 for row in sample.rows[top.body :] for cell in filled(row[-1:])
    )
    body = TextBlock(lines[-1], block.data[sample.starts[top.body] :])
    # Reading ahead gains nothing beside equity, and would put the progress bar ahead of the work.
    threads = 1 if "equity" in options.columns else min(thread_count(None), MAX_THREADS)
    for chunk in Reader(sample.splitter, names, ragged).chunks(chain([body], blocks), threads):
        yield without_blanks(chunk, tally)


def _first_block(blocks: Iterator[TextBlock], tally: Tally) -> TextBlock:
    """Enough text to judge the file by, from its first line that is not blank."""
    line, data = 1, b""
    for block in blocks:
        data += block.data
        text = len(data) - len(data.lstrip())
        start = max(data.rfind(b"\n", 0, text), data.rfind(b"\r", 0, text)) + 1
        line, data = line + count_lines(data[:start]), data[start:]
        if len(data) >= SAMPLE_BYTES:
            break
    tally.counts["blank"] += line - 1
    return TextBlock(line, data)


def _sample(data: bytes, separator: str) -> Sample:
    splitter, rows, starts = Splitter(separator), [], [0]
    for record in islice(splitter.records(data), SAMPLE_ROWS):
        rows.append(record.cells)
        starts.append(record.end)
        if record.end > SAMPLE_BYTES and len(rows) > 5:
            break
    return Sample(splitter, rows, starts)


def _fit(sample: Sample, options: ScoreOptions) -> tuple[bool, int, int, bool]:
    """The right separator shows a header, leaves the cards whole, and gives rows one width."""
    rows = [row for row in sample.rows if len(row) > 1]
    header = len(rows) > 1 and any(names_cards(row, options) for row in rows[:20])
    cards = sum(card_count(cell) for row in sample.rows for cell in row[:100])
    steady = max(Counter(map(len, rows)).values(), default=0)
    return header, cards, steady, not rows and sample.splitter.separator == ","


def _is_list(sample: Sample, top: Top, options: ScoreOptions, *, is_table: bool) -> bool:
    """Whether each line is one hand, so that any commas in it only part its cards."""
    body = [row for row in sample.rows[top.body :] if filled(row)]
    header = [] if top.header is None else sample.rows[top.header]
    if len(header) > 1 or options.uci:
        return False
    all_cards = 2 * sum(all(map(is_like_cards, filled(row))) for row in body) >= len(body)
    is_split = any(len(row) > 1 for row in body)
    if 2 * sum(sum(card_count(cell) > 1 for cell in row) > 1 for row in body) > len(body):
        return False  # Groups of cards may be rival hands.
    if names_cards(header, options):
        return is_split and all_cards
    if is_table or options.board or options.deal or (options.hand and is_split):
        return False
    return all_cards or 2 * sum(len(row) == 1 for row in body) >= len(body)


def _has_row_names(sample: Sample, top: Top, data: bytes) -> bool:
    body, width = sample.rows[top.body :], len(sample.rows[top.body - 1]) + 1
    numbered = _ROW_NAME.match(data, sample.starts[top.body])
    return bool(numbered) and all(len(row) == width and row[-1] for row in body)


def without_blanks(chunk: Chunk, tally: Tally) -> Chunk:
    """Blank lines, and lines of nothing but separators, are not rows."""
    blank = np.arange(chunk.cells.height)
    for column in chunk.cells:
        cells = column if len(blank) == len(column) else column.gather(blank)
        empty = cells.is_null()
        # Only text that sorts before "!" starts with a space, and that is quick to rule out.
        if cells.dtype == pl.String and (cells < "!").any():
            # In a table of one column, "" is how pandas writes a row with no value.
            empty |= cells.str.contains(r"^\s+$" if chunk.cells.width == 1 else r"^\s*$")
        blank = blank[empty.to_numpy()]
        if not blank.size:
            return chunk
    blank = np.setdiff1d(blank, list(chunk.faults))
    tally.counts["blank"] += len(blank)
    kept = np.delete(np.arange(chunk.cells.height), blank)
    faults = {int(np.searchsorted(kept, row)): fault for row, fault in chunk.faults.items()}
    return Chunk(chunk.cells[kept], chunk.places[kept], faults)
