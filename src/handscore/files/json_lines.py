"""JSON Lines, in which any row may have keys and types of its own."""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

import numpy as np
import polars as pl

from handscore.cards import InputError, quote
from handscore.files.lines import Block
from handscore.files.summary import Tally
from handscore.files.table import Chunk, Faults, check_width, chunk_rows, to_json, unified

TYPES: dict[frozenset[type], pl.DataType] = {
    frozenset(): pl.Null(),
    frozenset([str]): pl.String(),
    frozenset([bool]): pl.Boolean(),
    frozenset([int]): pl.Int64(),
    frozenset([float]): pl.Float64(),
    frozenset([int, float]): pl.Float64(),
}
EXACT_AS_FLOAT = 2**53


def read_json_lines(blocks: Iterator[Block], name: str, tally: Tally) -> Iterator[Chunk]:
    """The rows of a file. All are read before the first is given, to learn every key."""
    first = next(blocks, Block(1, b""))
    opening = first.data.lstrip()[:1000]
    if opening.partition(b"\n")[0].strip() in (b"[", b"{") or opening.startswith(b"[{"):
        raise InputError(
            f"{name} is one JSON document, not JSON Lines. Write one object to a line, as "
            'pandas does with to_json(orient="records", lines=True).'
        )
    chunks = (_chunks(block, name, tally) for block in chain([first], blocks))
    return unified(chain.from_iterable(chunks), name)


def _chunks(block: Block, name: str, tally: Tally) -> Iterator[Chunk]:
    lines = [line.strip().decode() for line in block.data.splitlines()]
    places = np.flatnonzero(np.fromiter(map(bool, lines), bool)) + block.line
    tally.counts["blank"] += len(lines) - len(places)
    texts = list(filter(None, lines))
    rows, faults = _objects(texts)
    keys = list(dict.fromkeys(chain.from_iterable(rows)))
    check_width(len(keys), name)
    step = chunk_rows(len(keys))
    for start in range(0, max(len(rows), 1), step):
        part = slice(start, start + step)
        some = rows[part]
        yield Chunk(
            pl.DataFrame([_column(key, [row.get(key) for row in some]) for key in keys]),
            places[part],
            {row - start: fault for row, fault in faults.items() if 0 <= row - start < step},
            pl.Series(texts[part], dtype=pl.String),
        )


def _objects(texts: list[str]) -> tuple[list[dict[str, Any]], Faults]:
    """The object on each line. The text of a line that is no object is changed to be one."""
    decode = json.JSONDecoder().raw_decode
    rows, faults = [], {}
    for position, text in enumerate(texts):
        try:
            row, end = decode(text)
        except (ValueError, RecursionError):
            row, end = None, 0
        if end < len(text):
            faults[position] = f"{quote(text)} is not JSON. Write one whole object to a line."
            row, texts[position] = {}, "{}"
        elif not isinstance(row, dict):
            row, texts[position] = {"hand": row}, f'{{"hand":{text}}}'
        rows.append(row)
    return rows, faults


def _column(key: str, values: list[Any]) -> pl.Series:
    """The values in a type that holds them all, or else as text."""
    key, types = _encodable(key), frozenset(map(type, values)) - {type(None)}
    kind = TYPES.get(types)
    if types == {list} and set(map(type, chain.from_iterable(filter(None, values)))) <= {str}:
        kind = pl.List(pl.String)
    if types == {int, float} and any(type(v) is int and abs(v) > EXACT_AS_FLOAT for v in values):
        kind = None
    if kind is not None:
        with suppress(OverflowError, TypeError, ValueError):
            if kind == pl.List:  # Polars builds lists far faster from text than from lists.
                return pl.Series(key, map(json.dumps, values), pl.String).str.json_decode(kind)
            return pl.Series(key, values, kind)
    texts = (value if value is None or type(value) is str else to_json(value) for value in values)
    return pl.Series(key, [text and _encodable(text) for text in texts], pl.String)


def _encodable(text: str) -> str:
    """JSON can hold half of a surrogate pair, and UTF-8 cannot."""
    return text.encode(errors="backslashreplace").decode()
