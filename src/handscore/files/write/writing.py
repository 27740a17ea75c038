"""Writing scored rows in each format."""

import gzip
import io
import os
import re
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import replace
from itertools import chain
from queue import Full, Queue
from typing import IO

import polars as pl
from polars.io.plugins import register_io_source

from handscore.errors import InputError
from handscore.files.read.formats import Format
from handscore.files.score.rows import result_names
from handscore.files.summary import Tally
from handscore.files.table import Chunk, as_text, frame_of, free_names, stored
from handscore.files.write.destination import created
from handscore.text.source import Source, is_standard
from handscore.wording import printable

SEPARATORS = {"csv": ",", "tsv": "\t", "txt": "\t"}
FEW_COLUMNS = 20

_FORMULA = r"^\s*[=+\-@＝＋－＠]"
_NUMBER = r"^\s*[+-](\s*[$€£]?[.,]?\d[\d.,' \u00a0]*([eE][+-]?\d+)?[%€]?|-*)\s*$"


def write(
    chunks: Iterator[Chunk], destination: Source, form: Format, tally: Tally, *, verbatim: bool
) -> None:
    """Write the input's cells and their results side by side."""
    on_screen = is_standard(destination) and sys.stdout.isatty()
    if on_screen and form.kind == "parquet":
        raise InputError("Parquet is not for a terminal. Name a file with --output.")
    with ExitStack() as stack:
        file = stack.enter_context(created(destination))
        chunks = _named(chunks, tally)
        if form.kind == "parquet":
            _write_parquet(map(_joined, chunks), file)
            return
        put: Callable[[bytes], object] = _show if on_screen else file.write
        if form.gzipped:
            put = stack.enter_context(gzip.GzipFile("", "wb", 6, file, mtime=0)).write
        for number, chunk in enumerate(chunks):
            if form.kind == "jsonl":
                put(_json_lines(chunk))
            else:
                separator = SEPARATORS[str(form.kind)]
                put(_separated(chunk, separator, header=number == 0, verbatim=verbatim))


def _named(chunks: Iterator[Chunk], tally: Tally) -> Iterator[Chunk]:
    for chunk in chunks:
        results = chunk.results.clone()
        results.columns = result_names(results.columns, chunk.cells.columns, tally)
        yield replace(chunk, results=results)


def _joined(chunk: Chunk) -> pl.DataFrame:
    return frame_of([*chunk.cells, *chunk.results])


def _show(data: bytes) -> None:
    """A terminal would obey the control characters in a cell, so they are written as escapes."""
    for line in data.decode().split("\n")[:-1]:
        print(*(c if c.isprintable() else printable(c) for c in line.split("\t")), sep="\t")


def _separated(chunk: Chunk, separator: str, *, header: bool, verbatim: bool) -> bytes:
    columns = [c if c.dtype.is_numeric() else as_text(c) for c in chunk.cells]
    frame = frame_of([*(columns if verbatim else _all_defused(columns)), *chunk.results])
    if not verbatim:
        frame.columns = free_names(_defused(pl.Series(frame.columns, dtype=pl.String)).to_list())
    frame.write_csv(text := io.BytesIO(), separator=separator, include_header=header)
    return text.getvalue()


def _all_defused(columns: list[pl.Series]) -> list[pl.Series]:
    """The columns of text are treated as one, since a table may have thousands."""
    texts = [column for column in columns if column.dtype == pl.String]
    if not texts or not (rows := len(texts[0])):
        return columns
    whole = _defused(pl.concat(texts, rechunk=len(texts) > FEW_COLUMNS))
    safe = {c.name: whole.slice(at * rows, rows).alias(c.name) for at, c in enumerate(texts)}
    return [safe.get(column.name, column) for column in columns]


def _defused(column: pl.Series) -> pl.Series:
    """With an apostrophe before any cell that a spreadsheet would run as a formula."""
    if not (risky := column.str.contains(_FORMULA)).any():
        return column
    risky &= ~column.str.contains(_NUMBER)
    return ("'" + column).zip_with(risky, column).alias(column.name)


def _json_lines(chunk: Chunk) -> bytes:
    if chunk.objects is None:
        cells = (as_text(c) if _has_bytes(c.dtype) else stored(c) for c in chunk.cells)
        frame_of([*cells, *chunk.results]).write_ndjson(text := io.BytesIO())
        return text.getvalue()
    # Each object is opened again and its results put in, so that its own text never changes.
    own = chunk.objects.str.strip_suffix("}").str.strip_chars_end()
    added = chunk.results.to_struct().struct.json_encode().str.strip_prefix("{")
    lines = own.zip_with(own == "{", own + ",") + added + "\n"
    return bytes(lines.str.join("").cast(pl.Binary).item())


def _has_bytes(kind: pl.DataType) -> bool:
    return "Binary" in repr(kind)


def _write_parquet(frames: Iterator[pl.DataFrame], file: IO[bytes]) -> None:
    """Polars draws the frames from another thread. This one makes them, and hears Ctrl-C."""
    first = next(frames)
    waiting: Queue[pl.DataFrame | None] = Queue(maxsize=1)
    source = register_io_source(lambda *_: _drawn(waiting), schema=first.schema)
    with ThreadPoolExecutor(1) as pool:
        sinking = pool.submit(source.sink_parquet, file)

        def hand_over(frame: pl.DataFrame | None) -> bool:
            while not sinking.done():
                with suppress(Full):
                    waiting.put(frame, timeout=0.1)
                    return True
            return False

        try:
            all(map(hand_over, chain([first], frames)))
        finally:
            hand_over(None)
            with suppress(Full):  # Polars may have failed while it waited for a frame.
                waiting.put_nowait(None)
        try:
            sinking.result()
        except pl.exceptions.PolarsError as error:
            if code := re.search(r"os error (\d+)", str(error)):
                raise OSError(int(code[1]), os.strerror(int(code[1]))) from None
            raise OSError(str(error).splitlines()[0]) from None


def _drawn(waiting: Queue[pl.DataFrame | None]) -> Iterator[pl.DataFrame]:
    while (frame := waiting.get()) is not None:
        yield frame
