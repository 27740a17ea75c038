"""The winners among the rows of each deal, however far apart those rows are.

No row can be judged until the last has been seen. So the chunks wait on disk, while the deals
are sorted into buckets that each fit in memory.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

import numpy as np
import polars as pl

from handscore.files.table import Chunk, Spool, as_text

BUCKETS = 64
UNREADABLE = -1  # In place of a key: a bad row, which might have won.
UNKNOWN = 2

_OUTCOMES = pl.Series([False, True, None])  # Lost, won and unknown.


def deal_of(cells: pl.DataFrame, names: Sequence[str]) -> pl.Series:
    """One text for each deal, or null for a row that is in none."""
    columns = (cells[n].fill_nan(None) if cells[n].dtype.is_float() else cells[n] for n in names)
    texts = (as_text(column).str.strip_chars().replace("", None) for column in columns)
    return pl.select(pl.concat_str(texts, separator="\0").alias("deal")).to_series()


def with_winners(
    chunks: Iterable[Chunk], deal: Sequence[str], halves: Sequence[str]
) -> Iterator[Chunk]:
    """The chunks, with the keys in their result columns `halves` turned into who won."""
    with ExitStack() as stack:
        waiting = stack.enter_context(closing(Spool[Chunk]()))
        buckets = [stack.enter_context(closing(Spool[pl.DataFrame]())) for _ in range(BUCKETS)]
        rows = 0
        for chunk in chunks:
            waiting.append(chunk)
            if len(chunk.places):
                _sort_into(buckets, chunk.results[halves], deal_of(chunk.cells, deal), rows)
            rows += len(chunk.places)
        outcomes = np.full((len(halves), rows), UNKNOWN, np.uint8)
        for bucket in buckets:
            if pieces := list(bucket):
                contests = pl.concat(pieces)
                for place, half in enumerate(halves):
                    won = _won(contests, half, must_qualify=place > 0)
                    outcomes[place, contests["row"].to_numpy()] = won.to_numpy()
        for chunk in waiting:
            own, outcomes = np.hsplit(outcomes, [len(chunk.places)])
            columns = (_OUTCOMES.gather(o).alias(half) for half, o in zip(halves, own, strict=True))
            yield replace(chunk, results=chunk.results.with_columns(columns))


def _sort_into(
    buckets: Sequence[Spool[pl.DataFrame]], keys: pl.DataFrame, deals: pl.Series, first: int
) -> None:
    rows = pl.Series("row", np.arange(first, first + len(deals)))
    contests = keys.with_columns(deals, rows, bucket=deals.hash() % BUCKETS).drop_nulls()
    for (bucket,), part in contests.partition_by("bucket", as_dict=True, include_key=False).items():
        buckets[bucket].append(part)


def _won(contests: pl.DataFrame, half: str, *, must_qualify: bool) -> pl.Series:
    key = pl.col(half)
    won = (key == key.max().over("deal")) & ((key > 0) | (not must_qualify))
    readable = key.min().over("deal") != UNREADABLE
    return contests.select(
        pl.when(readable).then(won.cast(pl.UInt8)).otherwise(UNKNOWN)
    ).to_series()
