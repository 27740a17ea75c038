"""Parquet."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import polars as pl

from handscore.files.table.chunks import Chunk, chunk_rows, numbered
from handscore.files.table.names import check_names
from handscore.text.source import ByteStream, OnRead, Source, file_place, is_standard, reading

PARQUET_MARK = b"PAR1"


def read_parquet(stream: ByteStream, source: Source, on_read: OnRead) -> Iterator[Chunk]:
    origin = file_place(source)
    with reading(source), _seekable(stream, source) as (file, uncounted_bytes):
        try:
            scan = pl.scan_parquet(file)
            schema = scan.collect_schema()
            rows = scan.select(pl.len()).collect().item()
            check_names(schema.names(), origin)
            if not rows:
                yield from numbered([schema.to_frame()], 1)
                return
            for chunk in numbered(scan.collect_batches(chunk_size=chunk_rows(len(schema))), 1):
                on_read(uncounted_bytes * chunk.rows // rows)
                yield chunk
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
            raise origin.error(f"{origin} is damaged, or is not Parquet. Write it again.") from None


@contextmanager
def _seekable(stream: ByteStream, source: Source) -> Iterator[tuple[IO[bytes], int]]:
    """The file, and how many of its bytes the stream has not reported as progress."""
    path = Path(source)
    if not is_standard(source) and path.is_file() and not stream.was_gzipped:
        with path.open("rb") as file:
            yield file, path.stat().st_size
        return
    # Parquet keeps its index at the end, so a stream must be stored first.
    with tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(stream, copy)
        copy.seek(0)
        yield copy, 0
