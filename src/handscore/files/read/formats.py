"""The formats, and opening a file of any of them as a table."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, NamedTuple

import polars as pl

from handscore.errors import InputError
from handscore.files.options import ScoreOptions
from handscore.files.read.delimited import read_delimited
from handscore.files.read.json_lines import read_json_lines
from handscore.files.read.workbook import read_workbook
from handscore.files.summary import Tally
from handscore.files.table import Chunk, Table, check_names, chunk_rows, numbered
from handscore.text.lines import read_blocks
from handscore.text.source import ByteStream, OnRead, Source, is_standard, name_of, opened, reading

EXTENSIONS = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".txt": "txt",
    ".data": "txt",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".pq": "parquet",
    ".xlsx": "xlsx",
}


class Format(NamedTuple):
    """What a file's name says of it. The kind is None if the extension is unknown."""

    kind: str | None
    gzipped: bool = False


def format_of(path: Source) -> Format:
    name = Path(path).name.lower()
    return Format(EXTENSIONS.get(Path(name.removesuffix(".gz")).suffix), name.endswith(".gz"))


@contextmanager
def open_table(
    source: Source, options: ScoreOptions, tally: Tally, advance: OnRead
) -> Iterator[Table]:
    """A file's rows. Its first bytes tell the format, and its name only settles a doubt."""
    name, kind = name_of(source), format_of(source).kind
    with opened(source, advance) as stream:
        if stream.head.startswith(b"PAR1") or kind == "parquet":
            place, chunks = "row", _read_parquet(stream, source, advance)
        elif stream.head.startswith(b"PK\x03\x04"):
            with reading(source):
                place, chunks = "row", read_workbook(stream.read(), name, options, tally)
        elif kind == "jsonl" or _looks_like_json(stream.head):
            place, chunks = "line", read_json_lines(read_blocks(stream, source), name, tally)
        else:
            blocks, is_table = read_blocks(stream, source), kind in ("csv", "tsv")
            place, chunks = "line", read_delimited(blocks, name, options, tally, is_table=is_table)
        yield Table(name, place, chunks)


def _looks_like_json(head: bytes) -> bool:
    """Whether the text starts with a key, in any encoding. A hand in braces has no colon."""
    text = head.translate(None, b"\0\xef\xbb\xbf\xfe\xff \t\r\n")
    return text.startswith((b'{"', b'[{"')) and b'":' in text


def _read_parquet(stream: ByteStream, source: Source, advance: OnRead) -> Iterator[Chunk]:
    name = name_of(source)
    with ExitStack() as stack, reading(source):
        path = Path(source)
        file: IO[bytes]
        if not is_standard(source) and path.is_file() and not stream.was_gzipped:
            file, size = stack.enter_context(path.open("rb")), path.stat().st_size
        else:  # Parquet keeps its index at the end, so a stream must be stored first.
            file, size = stack.enter_context(tempfile.TemporaryFile()), 0
            shutil.copyfileobj(stream, file)
            file.seek(0)
        try:
            scan = pl.scan_parquet(file)
            schema, rows = scan.collect_schema(), scan.select(pl.len()).collect().item()
            check_names(schema.names(), name)
            step = chunk_rows(len(schema))
            frames = scan.collect_batches(chunk_size=step) if rows else [schema.to_frame()]
            for chunk in numbered(frames, 1):
                advance(size * chunk.cells.height // max(rows, 1))
                yield chunk
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
            raise InputError(f"{name} is damaged, or is not Parquet. Write it again.") from None
