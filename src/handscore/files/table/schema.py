"""One schema for chunks that differ, as those of JSON Lines or of several files may."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import polars as pl

from handscore.errors import Place
from handscore.files.table.chunks import Chunk, chunk_rows, frame_of
from handscore.files.table.names import check_width
from handscore.files.table.spool import Spool
from handscore.files.table.stored_schema import StoredSchema
from handscore.files.table.types import as_text, common_type, has_huge_integer


def with_one_schema(chunks: Iterable[Chunk], origin: Place) -> Iterator[Chunk]:
    """The chunks, each with every column that any has, in a type that holds all its values."""
    types: dict[str, set[pl.DataType]] = {}
    huge: set[str] = set()
    stored = StoredSchema()
    with Spool[Chunk]() as waiting:
        for chunk in chunks:
            waiting.append(chunk)
            for column in chunk.cells:
                types.setdefault(column.name, set()).add(column.dtype)
                if has_huge_integer(column):
                    huge.add(column.name)
            check_width(len(types), origin)
            stored.take_in(chunk)
        schema = {name: common_type(types[name], huge_integers=name in huge) for name in types}
        for chunk in waiting:
            # The columns that a chunk lacked take room too.
            for piece in chunk.pieces(chunk_rows(len(schema))):
                cells = frame_of(_as_type(piece, name, kind) for name, kind in schema.items())
                yield replace(piece, cells=cells, stored=stored.fitted(piece, cells))


def _as_type(chunk: Chunk, name: str, kind: pl.DataType) -> pl.Series:
    column = chunk.cells.get_column(name, default=None)
    if column is None:
        return pl.Series(name, dtype=kind).extend_constant(None, chunk.rows)
    return as_text(column) if kind == pl.String else column.cast(kind)
