"""JSON Lines, in which any row may have keys and types of its own.

Polars would bend such rows to one schema. So it reads only runs of rows that have the usual keys
and types, and Python reads the others.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, groupby
from typing import Any

import numpy as np
import polars as pl

from handscore.combinatorics.arrays import Indices
from handscore.errors import InputError
from handscore.files.read.records import split_lines
from handscore.files.summary import Tally
from handscore.files.table import (
    EXACT_AS_FLOAT,
    Chunk,
    RowFaults,
    check_names,
    chunk_rows,
    frame_of,
    to_json,
    unified,
)
from handscore.text.lines import TextBlock
from handscore.wording import quote

TYPES: dict[frozenset[type], pl.DataType] = {
    frozenset(): pl.Null(),
    frozenset([str]): pl.String(),
    frozenset([bool]): pl.Boolean(),
    frozenset([int]): pl.Int64(),
    frozenset([float]): pl.Float64(),
    frozenset([int, float]): pl.Float64(),
}
RUN_ROWS = 4_000
SAMPLE_ROWS = 50
MAX_USUAL_KEYS = 100

_TEXT = r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-cA-C][0-9a-fA-F]{3})*"'
_WHOLE = r"0|-?[1-9][0-9]{0,14}"
# The values that Polars is sure to read as Python does.
_PATTERNS: dict[pl.DataType, str] = {
    pl.Null(): "null",
    pl.String(): _TEXT,
    pl.Boolean(): "true|false",
    pl.Int64(): _WHOLE,
    pl.Float64(): rf"(?:-0|{_WHOLE})\.[0-9]+|{_WHOLE}",
    pl.List(pl.String): rf"\[(?:{_TEXT}(?:, ?{_TEXT})*)?\]",
}


def read_json_lines(blocks: Iterator[TextBlock], name: str, tally: Tally) -> Iterator[Chunk]:
    """The rows of a file. All are read before the first is given, to learn every key."""
    first = next(blocks, TextBlock(1, b""))
    opening = first.data.lstrip()[:1000]
    if opening.partition(b"\n")[0].strip() in (b"[", b"{") or opening.startswith(b"[{"):
        raise InputError(
            f"{name} is one JSON document, not JSON Lines. Write one object to a line, as "
            'pandas does with to_json(orient="records", lines=True).'
        )
    chunks = (_chunks(block, name, tally) for block in chain([first], blocks))
    return unified(chain.from_iterable(chunks), name)


def _chunks(block: TextBlock, name: str, tally: Tally) -> Iterator[Chunk]:
    lines = split_lines(block.data).str.strip_chars(" \t\v\f")
    filled = np.flatnonzero(lines != "")
    tally.counts["blank"] += len(lines) - len(filled)
    texts, places = lines.gather(filled), filled + block.line
    schema = _usual_schema(texts)
    check_names(list(schema), name)
    usual = texts.str.contains(_pattern(schema)).to_numpy() if schema else np.zeros(1, bool)
    starts = range(0, max(len(texts), 1), RUN_ROWS)
    for quick, run in groupby(starts, lambda at: schema and usual[at : at + RUN_ROWS].all()):
        same = list(run)
        rows = slice(same[0], same[-1] + RUN_ROWS)
        if quick:
            cells = texts[rows].str.json_decode(pl.Struct(schema)).struct.unnest()
            yield Chunk(cells, places[rows], objects=texts[rows])
        else:
            yield from _plain_chunks(texts[rows].to_list(), places[rows], name)


def _usual_schema(texts: pl.Series) -> dict[str, pl.DataType]:
    """The keys of the middle row, with the types that they have in a sample."""
    rows, _ = _objects(texts.gather_every(len(texts) // SAMPLE_ROWS + 1).to_list())
    keys = rows[len(rows) // 2] if rows else {}
    if len(keys) > MAX_USUAL_KEYS or not all(key.isprintable() and len(key) < 100 for key in keys):
        return {}
    return {key: _column(key, [row.get(key) for row in rows]).dtype for key in keys}


def _pattern(schema: dict[str, pl.DataType]) -> str:
    pairs = (
        f"{pl.escape_regex(to_json(key))}: ?(?:null|{_PATTERNS[kind]})"
        for key, kind in schema.items()
    )
    return rf"^\{{{', ?'.join(pairs)}\}}$"


def _plain_chunks(texts: list[str], places: Indices, name: str) -> Iterator[Chunk]:
    rows, faults = _objects(texts)
    keys = list(dict.fromkeys(chain.from_iterable(rows)))
    check_names(keys, name)
    step = chunk_rows(len(keys))
    for start in range(0, max(len(rows), 1), step):
        part = slice(start, start + step)
        some = rows[part]
        yield Chunk(
            frame_of([_column(key, [row.get(key) for row in some]) for key in keys]),
            places[part],
            {row - start: fault for row, fault in faults.items() if 0 <= row - start < step},
            pl.Series(texts[part], dtype=pl.String),
        )


def _objects(texts: list[str]) -> tuple[list[dict[str, Any]], RowFaults]:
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
