"""The notice about deals whose rows lie in several files, each of which has its own winners."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import polars as pl

from handscore.files.run_log import RunLog
from handscore.files.score.deal_checks import DEAL_JOINT
from handscore.files.score.winner_column import BUCKETS, sort_into
from handscore.files.table.spool import Spool
from handscore.wording import counted, quote


@contextmanager
def noting_split_deals(log: RunLog, *, wanted: bool) -> Iterator[None]:
    """Gather the deals that the log is told of. They wait on disk, as rows do for their winners."""
    if not wanted:
        yield
        return
    with ExitStack() as stack:
        buckets = [stack.enter_context(Spool[pl.DataFrame]()) for _ in range(BUCKETS)]
        files: dict[str, int] = {}

        def gather(file: str, deals: pl.DataFrame) -> None:
            sort_into(buckets, deals.with_columns(file=files.setdefault(file, len(files))))

        log.on_deals = gather
        yield
        found = [_in_several_files(pl.concat(parts)) for parts in map(list, buckets) if parts]
    if count := sum(count for count, _ in found):
        (one, other), _, deal = min(first for _, firsts in found for first in firsts)
        names = list(files)
        log.note(
            f"Several files have rows of {counted(count, 'deal')}, as {names[one]} and "
            f"{names[other]} do of {quote(deal.replace(DEAL_JOINT, ' '))}. Each file has its own "
            "winners, so put the rows of one deal in one file."
        )


def _in_several_files(deals: pl.DataFrame) -> tuple[int, list[tuple[list[int], int, str]]]:
    """How many deals are, and the first, if any: two of its files, its row, and its name."""
    repeated = deals.filter(deals["deal"].is_duplicated()).sort("file", "row")
    split = repeated.group_by("deal", maintain_order=True).agg(
        pl.col("file").head(2), pl.col("row").first()
    )
    return split.height, split.select("file", "row", "deal").head(1).rows()
