"""JSON Lines."""

import io

import polars as pl

from handscore.files.table.chunks import Chunk, frame_of
from handscore.files.table.types import as_json, is_native_json, with_members


def as_json_lines(chunk: Chunk) -> bytes:
    if chunk.objects is not None:
        return _lines(with_members(chunk.objects, chunk.results))
    frame = frame_of([*chunk.cells, *chunk.results])
    if not all(map(is_native_json, frame)):
        return _lines(as_json(frame.to_struct()))
    text = io.BytesIO()
    frame.write_ndjson(text)
    return text.getvalue()


def _lines(objects: pl.Series) -> bytes:
    return bytes((objects + "\n").str.join("").cast(pl.Binary).item())
