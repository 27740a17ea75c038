"""The Arrow schema of a Parquet file that takes the rows of several inputs."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

import polars as pl

from handscore.files.table import pandas_metadata
from handscore.files.table.chunks import ArrowTable, Chunk
from handscore.files.table.names import unique_names


class StoredSchema:
    """A column stays as it was stored if every input that has it stores it in one type."""

    def __init__(self) -> None:
        self._fields: dict[str, Any] = {}  # Arrow's, or None where the inputs differ.
        self._sources: list[pandas_metadata.Metadata] = []

    def take_in(self, chunk: Chunk) -> None:
        fields = {}
        if chunk.stored is not None:
            fields = _by_name(chunk.stored, chunk.stored.schema)
            metadata = chunk.stored.schema.metadata or {}
            if metadata not in self._sources[-1:]:
                self._sources.append(metadata)
        for name, kind in chunk.cells.schema.items():
            if kind == pl.Null:
                continue
            field = fields[name].with_name(name).with_nullable(True) if name in fields else None
            first = self._fields.setdefault(name, field)
            if not (first and field and field.equals(first, check_metadata=True)):
                self._fields[name] = None

    def fitted(self, chunk: Chunk, cells: pl.DataFrame) -> ArrowTable | None:
        """A chunk's rows in this schema, given its `cells` in the schema of the whole table."""
        if not self._sources:
            return None
        import pyarrow as pa

        from handscore.files.table.arrow import arrow_column

        own = {} if chunk.stored is None else _by_name(chunk.stored, chunk.stored.columns)
        fields, columns = [], []
        for column in cells:
            if field := self._fields.get(column.name):
                values = own.get(column.name)
                if values is None or values.type != field.type:
                    values = pa.nulls(chunk.rows, field.type)
            else:
                values = arrow_column(column)
            fields.append(field or pa.field(column.name, values.type))
            columns.append(values)
        return pa.Table.from_arrays(columns, schema=pa.schema(fields, self._metadata))

    @cached_property
    def _metadata(self) -> pandas_metadata.Metadata:
        """What all the inputs say alike, and what pandas needs."""
        first, *others = self._sources
        shared = {
            key: value
            for key, value in first.items()
            if all(other.get(key) == value for other in others)
        }
        unchanged = [name for name, field in self._fields.items() if field]
        return {**shared, **pandas_metadata.merged(self._sources, unchanged)}


def _by_name(stored: ArrowTable, per_column: Iterable[Any]) -> dict[str, Any]:
    """Under the names that the columns have as cells. Parquet allows one name twice."""
    return dict(zip(unique_names(stored.column_names), per_column, strict=True))
