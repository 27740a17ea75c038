"""Parquet. Polars takes the frames on another thread. This one makes them, and hears Ctrl-C."""

import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain
from queue import Full, Queue
from typing import IO

import polars as pl
from polars.io.plugins import register_io_source

from handscore.files.table.chunks import Chunk, frame_of

POLL_SECONDS = 0.1  # How soon a failure of Polars is noticed. A round number.


def write_parquet(chunks: Iterator[Chunk], file: IO[bytes]) -> None:
    frames = (frame_of([*chunk.cells, *chunk.results]) for chunk in chunks)
    first = next(frames)
    waiting: Queue[pl.DataFrame | None] = Queue(maxsize=1)  # None is the end.
    source = register_io_source(lambda *_: _drawn(waiting), schema=first.schema)
    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(source.sink_parquet, file)

        def hand_over(frame: pl.DataFrame | None) -> bool:
            """Wait for room in the queue. False means that Polars has stopped."""
            while not writing.done():
                with suppress(Full):
                    waiting.put(frame, timeout=POLL_SECONDS)
                    return True
            return False

        try:
            for frame in chain([first], frames):
                if not hand_over(frame):
                    break
        finally:
            hand_over(None)
            with suppress(Full):  # Polars may have failed while it waited for a frame.
                waiting.put_nowait(None)
        try:
            writing.result()
        except pl.exceptions.PolarsError as error:
            raise _as_os_error(error) from None


def _drawn(waiting: Queue[pl.DataFrame | None]) -> Iterator[pl.DataFrame]:
    while (frame := waiting.get()) is not None:
        yield frame


def _as_os_error(error: pl.exceptions.PolarsError) -> OSError:
    """Polars gives the system's error number, as for a full disk, only in its message."""
    if found := re.search(r"os error (\d+)", str(error)):
        return OSError(int(found[1]), os.strerror(int(found[1])))
    return OSError(str(error).splitlines()[0])
