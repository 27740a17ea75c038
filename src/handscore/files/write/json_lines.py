"""JSON Lines."""

import io

import polars as pl

from handscore.files.table.chunks import Chunk, frame_of
from handscore.files.table.types import as_text, plain_values


def as_json_lines(chunk: Chunk) -> bytes:
    if chunk.objects is not None:
        return _extended(chunk.objects, chunk.results)
    text = io.BytesIO()
    frame_of([*map(_for_json, chunk.cells), *chunk.results]).write_ndjson(text)
    return text.getvalue()


def _extended(objects: pl.Series, results: pl.DataFrame) -> bytes:
    """Each object is opened again and its results put in, so that its own text never changes."""
    opened = objects.str.strip_suffix("}").str.strip_chars_end()
    starts = opened.zip_with(opened == "{", opened + ",")  # An empty object needs no comma.
    ends = results.to_struct().struct.json_encode().str.strip_prefix("{")
    lines = starts + ends + "\n"
    return bytes(lines.str.join("").cast(pl.Binary).item())


def _for_json(column: pl.Series) -> pl.Series:
    """JSON has no bytes, so a column that holds any, however deep inside, becomes text."""
    return as_text(column) if "Binary" in repr(column.dtype) else plain_values(column)
