"""A review of hand histories: each payout checked, each all-in priced, and the players' figures."""

import io
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any

import polars as pl

from handscore.errors import InputError, option
from handscore.forks import check_polars_works
from handscore.histories.cutting import HandText
from handscore.histories.model import Unread
from handscore.histories.reading import OnError, check_on_error, refusal
from handscore.histories.results import figures
from handscore.histories.results.audit import AGREES, DISAGREES, UNKNOWN
from handscore.histories.results.rows import Batch
from handscore.histories.results.workers import batches, on_cluster, on_cores
from handscore.histories.sources import HistorySource, find_inputs, hand_texts, size_of
from handscore.kernels.simd.threads import thread_count
from handscore.odds.options import Progress, read_progress
from handscore.wording import counted, did_you_mean, quote

MAX_LISTED = 1000  # The most hands that `to_dict` lists for one cause. The tables have them all.
TOP_PLAYERS = 20
REPORT_SECONDS = 0.1


@dataclass(frozen=True)
class Review:
    """The results of some hand histories. The tables are Polars frames, made when first read.

    Attributes:
        player: The player that the summary is of, or None for the files' owner.
        hands_read: How many different hands were read.
        duplicates: How many more were copies of those.
    """

    player: str | None
    hands_read: int
    duplicates: int
    _parts: tuple[bytes, ...] = field(repr=False)  # As Parquet, which is a tenth of the size.
    _unread: tuple[Unread, ...] = field(repr=False)

    @cached_property
    def hands(self) -> pl.DataFrame:
        """One row for each player in each hand."""
        return all_rows(self).collect()

    @cached_property
    def players(self) -> pl.DataFrame:
        """One row for each player and currency, those with most hands first."""
        return figures.totals(all_rows(self), ["player"]).collect(engine="streaming")

    @cached_property
    def unread(self) -> pl.DataFrame:
        """The `file`, `line` and `reason` of each hand or file that could not be read."""
        schema = {"file": pl.String, "line": pl.Int64, "reason": pl.String}
        return pl.DataFrame([*self._unread], schema, orient="row")

    def to_dict(self) -> dict[str, Any]:
        """The summary as plain data: what `handscore review --json` writes."""
        own = own_rows(self)
        names = [row["player"] for row in figures.records(commonest(own))]
        others = [] if names else figures.records(self.players.lazy().head(TOP_PLAYERS))
        return {
            "hands_read": self.hands_read,
            "duplicates": self.duplicates,
            "names": names,
            **figures.summary(own),
            "players": others,
            **_checks(all_rows(self)),
            "unread_count": len(self._unread),
            "unread": [each._asdict() for each in self._unread[:MAX_LISTED]],
        }

    def __getstate__(self) -> dict[str, object]:
        return {f.name: getattr(self, f.name) for f in fields(self)}  # Without the tables.

    def __str__(self) -> str:
        lines = [f"{counted(self.hands_read, 'hand')} read, and {len(self._unread):,} unread."]
        for row in figures.records(figures.totals(own_rows(self), ())):
            lines.append(
                f"{counted(row['hands'], 'hand')} in {row['currency']}: net {row['net']}, "
                f"adjusted {row['adjusted']}."
            )
        return "\n".join(lines)


def each_part(result: Review) -> Iterator[pl.DataFrame]:
    return map(pl.read_parquet, result._parts)


def all_rows(result: Review) -> pl.LazyFrame:
    return pl.scan_parquet([*result._parts])


def own_rows(result: Review) -> pl.LazyFrame:
    is_own = pl.col("is_hero") if result.player is None else pl.col("player") == result.player
    return all_rows(result).filter(is_own)


def commonest(rows: pl.LazyFrame, most: int = TOP_PLAYERS) -> pl.LazyFrame:
    return rows.group_by("player").len().sort("len", "player", descending=[True, False]).head(most)


def _checks(rows: pl.LazyFrame) -> dict[str, Any]:
    """The audit and the all-ins, over every hand. A hand's rows all agree on those."""
    place = pl.struct("file", "line", "hand_id")
    hands = rows.filter(place.ne_missing(place.shift()))
    about = ("site", "hand_id", "file", "line")
    verdicts = {row["audit"]: row["len"] for row in figures.records(hands.group_by("audit").len())}
    doubtful = hands.filter(pl.col("audit") != AGREES).select(
        *about, "audit", reason="audit_reason"
    )
    all_ins = hands.filter(pl.col("priced") | pl.col("all_in_note").is_not_null())
    return {
        "audit": {name: verdicts.get(name, 0) for name in (AGREES, DISAGREES, UNKNOWN)}
        | {"hands": figures.records(doubtful.sort("audit", maintain_order=True).head(MAX_LISTED))},
        "all_ins": figures.records(
            all_ins.group_by("priced", note="all_in_note")
            .agg(hands=pl.len())
            .sort("priced", "hands", "note", descending=[True, True, False])
        ),
    }


def review(
    source: HistorySource,
    *,
    player: str | None = None,
    on_error: OnError = "keep",
    scheduler: str | None = None,
    threads: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> Review:
    """Check every payout in some hand histories, price every all-in, and sum up the players.

    Args:
        source: What `read_histories` takes.
        player: The player to sum up. The default is the files' owner.
        on_error: `"keep"` lists a hand that cannot be read in `unread`, and goes on. `"stop"`
            raises `InputError`.
        scheduler: The address of a Dask scheduler to spread the hands over.
        threads: How many cores to use. The default is all of them, once there are many hands.
        progress: A function to call with the fraction done.

    Raises:
        InputError: If no hand can be read, or `player` is in none.
    """
    check_on_error(on_error)
    if not (player is None or isinstance(player, str)):
        raise InputError(option("player") + f" must be a name, not {quote(player)}.")
    cores, inputs = thread_count(threads), find_inputs(source)
    check_polars_works()
    tally, meter = _Tally(on_error), _Meter(size_of(inputs), read_progress(progress))
    texts = hand_texts(inputs, meter.count_bytes)
    waiting = batches(meter.watched(texts) if cores == 1 else texts)
    done = (
        on_cores(waiting, cores, meter.watched)
        if scheduler is None
        else on_cluster(waiting, scheduler)
    )
    with closing(done):  # type: ignore[type-var]
        for batch in done:
            tally.add(batch)
            meter.catch_up()
    _check_some_read(tally.unread, len(tally.seen))
    result = Review(player, len(tally.seen), tally.duplicates, (*tally.parts,), (*tally.unread,))
    if player is not None and own_rows(result).head(1).collect().is_empty():
        names = commonest(all_rows(result), 5000).collect()["player"]
        guess = did_you_mean(player[:100], names, lambda name: quote(name)[1:-1])
        raise InputError(
            f"No hand has a player called {quote(player)}. {guess}".rstrip(), option="player"
        )
    return result


class _Meter:
    """Tells `progress` how far the work is."""

    def __init__(self, size: int, progress: Progress) -> None:
        self.size, self.progress = size, progress
        self.bytes_read, self.fraction, self.due = 0, 0.0, 0.0

    def count_bytes(self, number: int) -> None:
        self.bytes_read += number

    def catch_up(self) -> None:
        self.fraction = min(self.bytes_read / self.size, 1) if self.size else 0
        self.progress(self.fraction)

    def watched(self, texts: Iterable[HandText | Unread]) -> Iterator[HandText | Unread]:
        """A batch may take minutes to gather or to price, and a caller may want to stop."""
        for text in texts:
            if (now := time.monotonic()) >= self.due:
                self.due = now + REPORT_SECONDS
                self.progress(self.fraction)
            yield text


class _Tally:
    """Gathers the batches, with each hand once."""

    def __init__(self, on_error: OnError) -> None:
        self.on_error = on_error
        self.parts: list[bytes] = []
        self.unread: list[Unread] = []
        self.seen: set[int] = set()
        self.duplicates = 0

    def add(self, batch: Batch) -> None:
        if batch.unread and self.on_error == "stop":
            raise refusal(batch.unread[0])
        self.unread += batch.unread
        copies = []
        for place, key in enumerate(map(hash, batch.identities)):
            if key in self.seen:
                copies.append(place)
            self.seen.add(key)
        self.duplicates += len(copies)
        if len(copies) < len(batch.identities):
            file = io.BytesIO()
            batch.rows.filter(~pl.col("hand").is_in(copies)).drop("hand").write_parquet(file)
            self.parts.append(file.getvalue())


def _check_some_read(unread: Sequence[Unread], hands: int) -> None:
    if hands:
        return
    if not unread:
        raise InputError("There are no hands in that.", option="source")
    first = refusal(unread[0])
    more = f" And {len(unread) - 1:,} more could not be read." if unread[1:] else ""
    raise InputError(f"{first}{more}", where=first.where, option="source")
