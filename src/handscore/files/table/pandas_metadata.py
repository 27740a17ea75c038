"""What pandas keeps in an Arrow schema, to get its index, its labels and its types back."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

Metadata: TypeAlias = Mapping[bytes, bytes]  # That of an Arrow schema.
Description: TypeAlias = dict[str, Any]  # The JSON under `KEY`, or a part of it.

KEY = b"pandas"
_TEXT = {"pandas_type": "unicode", "numpy_type": "object", "metadata": None}
_MIXED = _TEXT | {"pandas_type": "mixed-integer"}
_WHOLE_NUMBERS = {"pandas_type": "int64", "numpy_type": "int64", "metadata": None}


class RangeIndex(NamedTuple):
    """An index of evenly spaced numbers, which pandas keeps in no column."""

    name: str
    numbers: range


def named_range(metadata: Metadata, rows: int) -> RangeIndex | None:
    """The index, if it is a range with a name. In a partition, it may not fit the rows."""
    for index in _description(metadata).get("index_columns", []):
        with suppress(TypeError, KeyError, ValueError, OverflowError):
            numbers = range(index["start"], index["stop"], index["step"])
            if index["name"] is not None and len(numbers) == rows:
                return RangeIndex(str(index["name"]), numbers)
    return None


def for_columns(metadata: Metadata, own: Sequence[str], added: Sequence[str]) -> Metadata:
    """For a table that has gained columns. pandas fails unless their names fit its other labels."""
    description = _description(metadata)
    levels, columns = description.get("column_indexes", []), description.get("columns", [])
    # pandas describes the column of a partition too, in a type that it no longer has.
    stale = [column for column in columns if column["field_name"] in added]
    columns[:] = [column for column in columns if column not in stale]
    if len(levels) > 1:
        known, padding = {column["field_name"] for column in columns}, [""] * (len(levels) - 1)
        columns += [
            {"name": str((name, *padding)), "field_name": name, **_TEXT}
            for name in [*own, *added]
            if name not in known
        ]
        levels[:] = [level | _TEXT for level in levels]
    elif not levels or levels[0]["pandas_type"] in ("unicode", _MIXED["pandas_type"]):
        if not stale:
            return metadata
    elif levels[0]["pandas_type"].startswith("int"):
        levels[0] |= _MIXED
        for column in columns:
            with suppress(TypeError, ValueError):  # The name of an index may be anything.
                column["name"] = int(column["name"])
    else:
        levels[0] |= _TEXT
    return {**metadata, KEY: json.dumps(description).encode()}


def merged(sources: Iterable[Metadata], unchanged: Collection[str]) -> Metadata:
    """For the rows of several tables, whose `unchanged` columns still have their own types."""
    descriptions = list(filter(None, map(_description, sources)))
    if not descriptions:
        return {}
    columns = {
        column["field_name"]: column
        for description in descriptions
        for column in description["columns"]
        if column["field_name"] in unchanged
    }
    index, *others = map(_index_names, descriptions)
    if any(other != index for other in others):
        index = []
    for name in index:  # A range has become a column.
        columns.setdefault(name, {"name": name, "field_name": name, **_WHOLE_NUMBERS})
    described = [column for name, column in columns.items() if column["name"] or name in index]
    description = descriptions[0] | {"index_columns": index, "columns": described}
    return {KEY: json.dumps(description).encode()}


def _index_names(description: Description) -> list[str]:
    indexes = description["index_columns"]
    names = (index.get("name") if isinstance(index, dict) else index for index in indexes)
    return [str(name) for name in names if name is not None]


def _description(metadata: Metadata) -> Description:
    """Nothing, unless it has the shape that pandas gives it."""
    with suppress(KeyError, TypeError, ValueError, RecursionError):
        description: Description = json.loads(metadata[KEY])
        columns, levels = description["columns"], description["column_indexes"]
        texts = [entry["pandas_type"] for entry in columns + levels]
        texts += [column["field_name"] for column in columns]
        are_named = all("name" in column for column in columns)
        has_index = isinstance(description["index_columns"], list)
        if are_named and has_index and all(isinstance(text, str) for text in texts):
            return description
    return {}
