"""Parquet's INTERVAL, as DuckDB writes it. pyarrow gives only its bytes, and cannot write one."""

import struct
from collections.abc import Collection

import pyarrow as pa


def with_intervals_as_text(table: pa.Table, names: Collection[str]) -> pa.Table:
    for place, name in enumerate(table.column_names):
        if name in names and table.schema.types[place] == pa.binary(12):
            texts = [cell and _as_text(cell) for cell in table[place].to_pylist()]
            table = table.set_column(place, name, pa.array(texts, pa.string()))
    return table


def _as_text(cell: bytes) -> str:
    """In ISO 8601. Months, days and seconds stay apart, since months and days vary in length."""
    months, days, milliseconds = struct.unpack("<3I", cell)
    seconds = f"{milliseconds // 1000}.{milliseconds % 1000:03}".removesuffix(".000")
    return f"P{months}M{days}DT{seconds}S"
