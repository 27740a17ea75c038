"""Columns of card objects, such as {"rank": "A", "suit": "s"}, as structs or as JSON text.

`parse_cards` reads them all, but slowly. A column has few different objects, so here each is
read once.
"""

import json
from contextlib import suppress

import polars as pl

from handscore.cards import Card
from handscore.errors import InputError
from handscore.files.table.types import as_text

# A round number, not tuned: some decks' worth. With more, objects have keys that differ by row.
MAX_DIFFERENT = 2_000

_OBJECT = r"\{[^{}]*\}"
_ITEM = rf"(?:{_OBJECT}|null|None)"
_CELL = rf"^\s*(?:{_OBJECT}|\[\s*(?:{_ITEM}(?:\s*,\s*{_ITEM})*)?\s*\])\s*$"
_FLAT_TYPES = (pl.String, pl.Categorical, pl.Enum, pl.Null, pl.Boolean)


def objects_spelled(column: pl.Series) -> pl.Series:
    """A column as text, with each cell of good card objects written as in "As Ks"."""
    texts = _as_json(column)
    if not _starts_with_an_object(texts):
        return texts
    objects = texts.str.extract_all(_OBJECT)
    different = objects.explode().drop_nulls().unique().head(MAX_DIFFERENT)
    cards = pl.Series([_spelled(text) for text in different], dtype=pl.String)
    to_card = pl.element().replace_strict(different, cards, default=None, return_dtype=pl.String)
    spelled = objects.list.eval(to_card).list.join(" ", ignore_nulls=False)
    is_good = (texts.str.contains(_CELL) & spelled.is_not_null()).fill_null(value=False)
    return spelled.zip_with(is_good, texts)


def _as_json(column: pl.Series) -> pl.Series:
    """`as_text`, which Polars can do by itself for structs of words and whole numbers."""
    item = column.dtype.inner if isinstance(column.dtype, pl.List) else column.dtype
    if not isinstance(item, pl.Struct) or not item.fields:
        return as_text(column)
    if not all(field.dtype in _FLAT_TYPES or field.dtype.is_integer() for field in item.fields):
        return as_text(column)
    wrapped = column.alias("_").to_frame().to_struct(column.name).struct.json_encode()
    texts = wrapped.str.strip_prefix('{"_":').str.strip_suffix("}")
    return texts.set(column.is_null(), None)


def _starts_with_an_object(texts: pl.Series) -> bool:
    firsts = texts.head(MAX_DIFFERENT) if not texts.null_count() else texts.drop_nulls()
    return bool(firsts.head(MAX_DIFFERENT).str.contains("{", literal=True).any())


def _spelled(text: str) -> str | None:
    """The card of one object, or None if it is left for `parse_cards` to refuse."""
    with suppress(InputError):
        return str(Card(text))
    with suppress(ValueError, RecursionError):
        # A struct of nulls is how a table with types says that there is no card.
        if set(map(type, json.loads(text).values())) == {type(None)}:
            return ""
    return None
