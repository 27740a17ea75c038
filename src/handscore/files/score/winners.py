"""The winners among the rows of each deal, however far apart those rows are.

No row can be judged until the last has been seen. So the chunks wait on disk, while the deals
are sorted into buckets that each fit in memory.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace

import numpy as np
import polars as pl

from handscore.cards import DECK, NO_CARD
from handscore.combinatorics.arrays import Bytes
from handscore.files.detect.cell_kinds import MISSING
from handscore.files.summary import Tally
from handscore.files.table import Chunk, Spool, as_text
from handscore.wording import counted, quote

BUCKETS = 64
UNREADABLE = -1  # In place of a key: a bad row, which might have won.
UNKNOWN = 2
OWN_CARDS, BOARD_CARDS = "cards", "board"
JOINT = "\0"

_OUTCOMES = pl.Series([False, True, None])  # Lost, won and unknown.
_BITS = np.array([(code < len(DECK)) << code for code in range(NO_CARD + 1)], np.uint64)
_OWN = pl.col(OWN_CARDS)
# What one real deal cannot show.
_DOUBTS = {
    "hold the same card": _OWN.bitwise_count_ones().sum() > _OWN.bitwise_or().bitwise_count_ones(),
    "have different boards": pl.col(BOARD_CARDS).min() != pl.col(BOARD_CARDS).max(),
}


def card_sets(codes: Bytes) -> pl.Series:
    """A bit for each card of a row, jokers aside."""
    return pl.Series(np.bitwise_or.reduce(_BITS[codes.T], axis=0))


def deal_of(cells: pl.DataFrame, names: Sequence[str]) -> pl.Series:
    """One text for each deal, or null for a row that is in none."""
    columns = (cells[n].fill_nan(None) if cells[n].dtype.is_float() else cells[n] for n in names)
    texts = (as_text(column).str.strip_chars().replace("", None) for column in columns)
    deals = pl.select(pl.concat_str(texts, separator=JOINT).alias("deal")).to_series()
    return deals.replace([JOINT.join([word] * len(names)) for word in MISSING], None)


def with_winners(
    chunks: Iterable[Chunk], deal: Sequence[str], halves: Sequence[str], name: str, tally: Tally
) -> Iterator[Chunk]:
    """The chunks, with the keys in their result columns `halves` turned into who won.

    Their `card_sets` are used up, to warn of deals that one deck could not have dealt.
    """
    with ExitStack() as stack:
        waiting = stack.enter_context(closing(Spool[Chunk]()))
        buckets = [stack.enter_context(closing(Spool[pl.DataFrame]())) for _ in range(BUCKETS)]
        rows = strays = 0
        for chunk in chunks:
            waiting.append(replace(chunk, results=chunk.results.drop(OWN_CARDS, BOARD_CARDS)))
            if len(chunk.places):
                keys, deals = (
                    chunk.results[[*halves, OWN_CARDS, BOARD_CARDS]],
                    deal_of(chunk.cells, deal),
                )
                _sort_into(buckets, keys, deals, rows)
                strays += int((deals.is_null() & (keys[halves[0]] > UNREADABLE)).sum())
            rows += len(chunk.places)
        if strays:
            tally.note(
                f"{name}: the deal is missing for {counted(strays, 'hand')}, so winners may be "
                "wrong. Fill it in on every row."
            )
        outcomes = np.full((len(halves), rows), UNKNOWN, np.uint8)
        doubts = dict.fromkeys(_DOUBTS, (0, (rows, "")))
        for bucket in buckets:
            if pieces := list(bucket):
                contests = pl.concat(pieces)
                for place, half in enumerate(halves):
                    won = _won(contests, half, must_qualify=place > 0)
                    outcomes[place, contests["row"].to_numpy()] = won.to_numpy()
                for doubt, found in _doubtful(contests.filter(pl.col(halves[0]) > UNREADABLE)):
                    count, first = doubts[doubt]
                    doubts[doubt] = count + found.height, min(first, found.row(0))
        for doubt, (count, (_, text)) in doubts.items():
            if count:
                tally.note(
                    f"{name}: two rows {doubt} in {counted(count, 'deal')}, first in "
                    f"{quote(text.replace(JOINT, ' '))}. Check the cards, and that --deal tells "
                    "deals apart."
                )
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


def _doubtful(contests: pl.DataFrame) -> Iterator[tuple[str, pl.DataFrame]]:
    """For each doubt that arises, the first row and the text of its deals, earliest first."""
    deals = contests.group_by("deal").agg(pl.col("row").min(), **_DOUBTS)
    for doubt in _DOUBTS:
        if (found := deals.filter(doubt)).height:
            yield doubt, found.select("row", "deal").sort("row")
