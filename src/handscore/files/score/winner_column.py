"""The `winner` column: gathering the rows of each deal, however far apart they are.

No row can be judged until the last has been seen. So the chunks wait on disk, while the deals
are sorted into buckets that each fit in memory. `batch/winners.py` then says who wins.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace

import numpy as np
import polars as pl

from handscore.batch.winners import winners_of_deals
from handscore.combinatorics.arrays import Bytes, Indices
from handscore.combinatorics.grouping import rows_by_shape
from handscore.errors import Place
from handscore.files.detect.cell_kinds import MISSING
from handscore.files.run_log import RunLog
from handscore.files.score.deal_checks import BOARD_MASK, DEAL_JOINT, HOLE_MASK, DoubtfulDeals
from handscore.files.table.chunks import Chunk
from handscore.files.table.spool import Spool
from handscore.files.table.types import as_text
from handscore.wording import counted

# A round number, not tuned. Each is an open file, and holds 1.6 million rows of 100 million.
BUCKETS = 64
BAD_ROW = -1  # In place of a standing. The row might have won, so its deal has no winner.

LOST, WON, UNKNOWN = range(3)
_CELLS = pl.Series([False, True, None])  # By those three outcomes.


def with_winners(
    chunks: Iterable[Chunk],
    deal_columns: Sequence[str],
    halves: Sequence[str],
    origin: Place,
    log: RunLog,
) -> Iterator[Chunk]:
    """The chunks, with the standings in their result columns `halves` turned into who won.

    Their results must have the `card_masks` too, which are checked and then dropped.
    """
    with ExitStack() as stack:
        waiting = stack.enter_context(Spool[Chunk]())
        buckets = [stack.enter_context(Spool[pl.DataFrame]()) for _ in range(BUCKETS)]
        rows = without_deal = 0
        for chunk in chunks:
            waiting.append(replace(chunk, results=chunk.results.drop(HOLE_MASK, BOARD_MASK)))
            if chunk.cells.height:  # Lines that are all broken JSON have no cells, and no deal.
                seats = chunk.results[[*halves, HOLE_MASK, BOARD_MASK]].with_columns(
                    deal=_deal_of(chunk.cells, deal_columns),
                    row=pl.Series(np.arange(rows, rows + chunk.rows)),
                )
                sort_into(buckets, seats)
                is_scored = seats[halves[0]] != BAD_ROW
                without_deal += int((seats["deal"].is_null() & is_scored).sum())
            rows += chunk.rows
        if without_deal:
            log.note(
                f"{origin}: the deal is missing for {counted(without_deal, 'hand')}, so winners "
                "may be wrong. Fill it in on every row."
            )

        outcomes = np.full((len(halves), rows), UNKNOWN, np.uint8)
        doubtful = DoubtfulDeals()
        for bucket in buckets:
            if pieces := list(bucket):
                seats = pl.concat(pieces)
                outcomes[:, seats["row"].to_numpy()] = _outcomes(seats, halves)
                doubtful.check(seats.filter(pl.col(halves[0]) != BAD_ROW))
                if log.on_deals:
                    log.on_deals(origin.name, seats.group_by("deal").agg(pl.col("row").min()))
        doubtful.report(origin, log)

        for chunk in waiting:
            own, outcomes = outcomes[:, : chunk.rows], outcomes[:, chunk.rows :]
            columns = {half: _CELLS.gather(own[index]) for index, half in enumerate(halves)}
            yield replace(chunk, results=chunk.results.with_columns(**columns))


def _deal_of(cells: pl.DataFrame, names: Sequence[str]) -> pl.Series:
    """One text for each deal, or null for a row that is in none."""
    texts = []
    for name in names:
        column = cells[name].fill_nan(None) if cells[name].dtype.is_float() else cells[name]
        texts.append(as_text(column).str.strip_chars().replace("", None))
    deals = pl.select(pl.concat_str(texts, separator=DEAL_JOINT).alias("deal")).to_series()
    all_missing = [DEAL_JOINT.join([word] * len(names)) for word in MISSING]
    return deals.replace(all_missing, None)


def sort_into(buckets: Sequence[Spool[pl.DataFrame]], seats: pl.DataFrame) -> None:
    """Rows with no hand or no deal are left out."""
    seats = seats.with_columns(bucket=seats["deal"].hash() % BUCKETS).drop_nulls()
    for (bucket,), part in seats.partition_by("bucket", as_dict=True, include_key=False).items():
        buckets[bucket].append(part)


def _outcomes(seats: pl.DataFrame, halves: Sequence[str]) -> Bytes:
    """For each half of the pot, the outcome of each row. Every deal must be here whole."""
    standings = [seats[half].to_numpy() for half in halves]
    outcomes = np.empty((len(halves), seats.height), np.uint8)
    for rows in _rows_by_seat_and_deal(seats["deal"]):
        halves_by_seat = [half[rows] for half in standings]
        has_bad_row = (halves_by_seat[0] == BAD_ROW).any(axis=0)
        for half, won in zip(outcomes, winners_of_deals(halves_by_seat), strict=True):
            half[rows] = np.where(has_bad_row, UNKNOWN, np.where(won, WON, LOST))
    return outcomes


def _rows_by_seat_and_deal(deals: pl.Series) -> Iterator[Indices]:
    """For the deals of each size in turn, the positions of their rows, by seat and deal."""
    groups = deals.to_frame().with_row_index().group_by("deal").agg("index")["index"]
    sizes = groups.list.len().to_numpy().astype(np.intp)
    positions = groups.explode().to_numpy().astype(np.intp)
    starts = np.cumsum(sizes) - sizes
    for same_size in rows_by_shape(sizes):
        seats = np.arange(sizes[same_size[0]])
        yield positions[starts[same_size] + seats[:, None]]
