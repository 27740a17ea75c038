"""Arrow columns of any type as Polars columns. pyarrow is slow to load, so import this late.

Polars refuses some of Arrow's types and bends others. Those come as text that says all they held.
"""

import re
from collections.abc import Sequence
from typing import Any

import polars as pl
import pyarrow as pa
import pyarrow.compute as pc

from handscore.files.table import pandas_metadata
from handscore.files.table.names import unique_names
from handscore.files.table.types import MAP_FIELDS, as_text

_LISTS = (
    pa.ListType, pa.LargeListType, pa.FixedSizeListType, pa.ListViewType, pa.LargeListViewType,
)  # fmt: skip
_TEXTS = (pa.string(), pa.large_string(), pa.string_view())
_MOST_DIGITS = 38  # Of a decimal in Polars.
# Spark and Avro trust these over the schema itself, and so would not see the added columns.
_COPIES_OF_SCHEMA = (
    b"org.apache.spark.sql.parquet.row.metadata", b"parquet.avro.schema", b"avro.schema",
)  # fmt: skip
_HOUR = 3_600 * 10**9  # In nanoseconds.


def polars_frame(
    columns: Sequence[pa.ChunkedArray | pa.Array], names: Sequence[str]
) -> pl.DataFrame:
    plain = {}
    for place, column in enumerate(columns):
        pieces = getattr(column, "chunks", [column]) or [pa.nulls(0, column.type)]
        plain[str(place)] = pa.chunked_array(map(_for_polars, pieces))
    frame = pl.DataFrame(pa.table(plain))
    frame.columns = list(names)  # Last, since Polars would rename a column that has no name.
    return frame


def polars_column(column: pa.ChunkedArray | pa.Array) -> pl.Series:
    """By way of a table, since Polars 1.38 panics on some lists that it was given alone."""
    return polars_frame([column], [""]).to_series()


def arrow_column(column: pl.Series) -> pa.Array:
    """In the types that every reader of Arrow knows. Arrow has no integers of 128 bits."""
    if re.search(r"Int128\b", repr(column.dtype)):
        column = as_text(column)
    return column.to_arrow(compat_level=pl.CompatLevel.oldest())


def with_columns(table: Any, added: pl.DataFrame) -> Any:
    """A table or a record batch with more columns, and with metadata that allows for them."""
    own = table.column_names
    for column in added:
        table = table.append_column(column.name, arrow_column(column))
    if not (metadata := table.schema.metadata):
        return table
    kept = {key: value for key, value in metadata.items() if key not in _COPIES_OF_SCHEMA}
    return table.replace_schema_metadata(pandas_metadata.for_columns(kept, own, added.columns))


def foreign_types(table: pa.Table) -> dict[str, str]:
    """The names of the types that are not Arrow's own, by column."""
    kinds = {
        field.name: getattr(field.type, "extension_name", "")
        or (field.metadata or {}).get(b"ARROW:extension:name", b"").decode(errors="replace")
        for field in table.schema
    }
    return {name: kind for name, kind in kinds.items() if kind and not kind.startswith("arrow.")}


def copied(table: pa.Table) -> pa.Table:
    """A slice on its own. Otherwise its pickle would hold all the rows that it was cut from."""
    copy = pa.BufferOutputStream()
    with pa.ipc.new_stream(copy, table.schema) as writer:
        writer.write_table(table)
    return pa.ipc.open_stream(copy.getvalue()).read_all()


def _for_polars(array: pa.Array) -> pa.Array:
    kind = array.type
    if isinstance(kind, pa.BaseExtensionType):
        return _for_polars(array.storage)
    if pa.types.is_dictionary(kind):
        return _for_polars(array.dictionary).take(array.indices)
    if pa.types.is_run_end_encoded(kind):
        return _for_polars(pc.run_end_decode(array))
    if pa.types.is_map(kind):
        key, value = MAP_FIELDS
        entry = pa.struct([kind.key_field.with_name(key), kind.item_field.with_name(value)])
        return _for_polars(array.view(pa.list_(entry)))
    if isinstance(kind, _LISTS):
        ends = pc.cumulative_sum(pc.list_value_length(array).fill_null(0).cast(pa.int64()))
        offsets = pa.concat_arrays([pa.array([0]), ends])
        items = _for_polars(array.flatten())
        return pa.LargeListArray.from_arrays(offsets, items, mask=array.is_null())
    if pa.types.is_struct(kind) and kind.names:
        fields = [_for_polars(field) for field in array.flatten()]
        return pa.StructArray.from_arrays(fields, unique_names(kind.names), mask=array.is_null())
    if pa.types.is_nested(kind) or pa.types.is_interval(kind):
        return pa.array([None if cell is None else str(cell) for cell in array.to_pylist()], "utf8")
    return _plain_for_polars(array)


def _plain_for_polars(array: pa.Array) -> pa.Array:
    kind = array.type
    if kind in _TEXTS:
        return _valid_text(array)
    if pa.types.is_decimal(kind):
        if 0 <= kind.scale <= kind.precision <= _MOST_DIGITS:
            return array.cast(pa.decimal128(kind.precision, kind.scale))
        return array.cast(pa.large_string())
    if pa.types.is_timestamp(kind) and kind.tz and not _is_named_zone(kind.tz):
        return _with_offset(array)
    if pa.types.is_time(kind):
        return _time_of_day(array)
    if pa.types.is_date64(kind):
        return array.cast(pa.date32(), safe=False)
    return array


def _valid_text(texts: pa.Array) -> pa.Array:
    """Parquet does not check its UTF-8, and Polars trusts what it is given."""
    if texts.type == pa.string_view():
        texts = texts.cast(pa.large_string())
    try:
        texts.validate(full=True)
    except pa.ArrowInvalid:
        cells = texts.cast(pa.large_binary()).to_pylist()
        shown = [None if cell is None else cell.decode(errors="backslashreplace") for cell in cells]
        return pa.array(shown, texts.type)
    return texts


def _is_named_zone(zone: str) -> bool:
    try:
        pl.Series(dtype=pl.Datetime).dt.replace_time_zone(zone)
    except pl.exceptions.PolarsError:
        return False
    return not zone.startswith(("+", "-"))


def _with_offset(moments: pa.Array) -> pa.Array:
    """As text, at an offset such as +05:30. Those of a zone that is unknown here are in UTC."""
    utc = pl.Series(moments.view(pa.timestamp(moments.type.unit)))
    found = re.fullmatch(r"([+-])(\d\d):?(\d\d)", moments.type.tz)
    sign, hours, minutes = found.groups() if found else ("+", "00", "00")
    local = utc.dt.offset_by(f"{sign}{hours}h{minutes}m".removeprefix("+"))
    overflowed = (local < utc) if sign == "+" else (local > utc)
    texts = as_text(local) + f"{sign}{hours}:{minutes}"
    if overflowed.any():
        texts = (as_text(utc) + "+00:00").zip_with(overflowed, texts)
    return arrow_column(texts.str.replace(" ", "T"))


def _time_of_day(times: pa.Array) -> pa.Array:
    """As text, since Polars has no 24:00:00, which databases allow."""
    nanoseconds = pl.Series(times.cast(pa.time64("ns"), safe=False).view(pa.int64()))
    hours = (nanoseconds // _HOUR).cast(pl.String).str.zfill(2)
    return arrow_column(hours + as_text((nanoseconds % _HOUR).cast(pl.Time)).str.slice(2))
