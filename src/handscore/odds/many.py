"""The equity of many hands, each against opponents dealt at random."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256

import numpy as np

from handscore.arguments import whole_number
from handscore.batch.encoding import check_codes, encode, row_place
from handscore.batch.strengths import read_boards
from handscore.cards import Card, HandLike
from handscore.combinatorics.arrays import Bytes, Floats, Indices, Integers, frozen
from handscore.combinatorics.combinations import possible
from handscore.combinatorics.grouping import held, rows_by_shape
from handscore.errors import within
from handscore.kernels.equity.rows import RowDealer, play_rows
from handscore.kernels.equity.sampling import MAX_DECK, in_sixteens
from handscore.kernels.equity.showdown import MAX_PLAYERS, new_workspace
from handscore.kernels.simd.blocks import BLOCK
from handscore.kernels.simd.threads import in_threads
from handscore.odds.engines.listing import count_deals, every_deal
from handscore.odds.engines.plans import TASK, lookups_for, new_sums, showdown_work
from handscore.odds.engines.sampling import check_length
from handscore.odds.equity import answer
from handscore.odds.options import EquityOptions, Method, Progress, read_options
from handscore.odds.spot import Spot, deck_without, read_spot
from handscore.poker.checks import DEAD, read_dead
from handscore.poker.game import Game, as_game

USUAL_TRIALS = 10_000
_MOST_LISTED = 1_200_000  # Enough for one opponent on a flop.
_NO_DEALS: Bytes = frozen(np.empty((0, 0), np.uint8))

RowTask = Callable[[], tuple[Indices, Floats]]


@dataclass(frozen=True)
class _Table:
    """What every row shares."""

    game: Game
    opponents: int
    dead: tuple[Card, ...]
    options: EquityOptions

    def spot(self, row: int, hand: Bytes, board: Bytes) -> Spot:
        with row_place(row):
            players = [hand.tolist(), *["random"] * self.opponents]
            return read_spot(players, board.tolist(), self.dead, self.game, counted_by="opponents")


def equity_many(
    hands: object,
    boards: object = None,
    *,
    board: HandLike | None = None,
    opponents: int = 1,
    dead: HandLike = (),
    game: str | Game = "holdem",
    method: Method = "auto",
    trials: int | None = None,
    stderr: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Floats:
    """Find the equity of many hands, each against random opponents.

    A row's result depends only on its cards, the options and the seed, and not on the other rows.

    Args:
        hands: One hand per row, in any form that `evaluate_many` takes.
        boards: One board per row.
        board: One board for all the rows, in place of `boards`.
        opponents: How many random hands each row plays against.
        dead: Cards that are out of the deck in every row.
        game: A game, or its name.
        method: `"exact"`, `"sample"` or `"auto"`, which is exact for a row that has no more
            possible deals than it would sample.
        trials: The most deals to sample per row. Without `stderr`, the default is 10,000.
        stderr: The standard error to reach in each row.
        seed: Makes the samples repeatable.
        threads: How many threads to use. The default is one per core.
        progress: A function to call with the fraction done.

    Returns:
        A `float64` array of shares of the pot. A row with no hand gets NaN.

    Examples:
        >>> equity_many(["As Ks", "7d 7c"], board="Qs Js Ts 2d 3c").round(3).tolist()
        [1.0, 0.507]
    """
    options = read_options(method, trials, stderr, seed, threads, progress)
    if trials is None and stderr is None:
        options = options._replace(trials=USUAL_TRIALS)
    burnt = read_dead(dead)
    opponents = whole_number(opponents, "opponents", 1, MAX_PLAYERS - 1)
    table, own = _Table(as_game(game), opponents, burnt, options), encode(hands)
    shared = read_boards(table.game, boards, board, len(own))
    with within("boards", "boards"):
        check_codes(shared)
    shared = np.broadcast_to(shared.astype(np.uint8), (len(own), shared.shape[1]))
    # Every row is checked before any is played.
    groups = [_tasks(table, *group) for group in _like_rows(own, shared)]
    equities, done = np.full(len(own), np.nan), 0
    tasks = (task for group in groups for task in group)
    with closing(in_threads(lambda task: task(), tasks, options.threads)) as results:
        for rows, found in results:
            equities[rows], done = found, done + len(rows)
            options.progress(done / len(own))
    options.progress(1.0)
    return equities


def _like_rows(hands: Bytes, boards: Bytes) -> Iterator[tuple[Indices, Bytes, Bytes]]:
    """The rows that have a hand, with their cards sorted, grouped by hand size and board size."""
    own, shared = held(hands), held(boards)
    for rows in rows_by_shape(own, shared):
        if hole := own[rows[0]]:
            yield rows, np.sort(hands[rows])[:, :hole], np.sort(boards[rows])[:, : shared[rows[0]]]


def _tasks(table: _Table, rows: Indices, hands: Bytes, boards: Bytes) -> Iterator[RowTask]:
    """The tasks for a group of rows. All have the same sizes, so the first row checks those."""
    spot = table.spot(rows[0], hands[0], boards[0])
    copies = deck_without(table.game, {DEAD: table.dead})
    known = np.hstack([boards, hands])
    if not (sound := possible(np.sort(known), copies)).all():
        bad = int(sound.argmin())
        table.spot(rows[bad], hands[bad], boards[bad])  # It raises the error for that row.
    method, dealer = _dealer(spot, copies, table.options)
    if dealer is None:
        table = replace(table, options=table.options._replace(method=method))
        return _one_at_a_time(table, rows, hands, boards)
    size = max(1, TASK // (showdown_work(lookups_for(spot)) * max(dealer.trials, BLOCK)))
    parts = (slice(start, start + size) for start in range(0, len(rows), size))
    return (partial(_play, spot, dealer, rows[part], known[part]) for part in parts)


def _dealer(
    spot: Spot, copies: Integers, options: EquityOptions
) -> tuple[Method, RowDealer | None]:
    """The method for a group of rows, and a dealer unless the deck or the work is too big."""
    left, groups = int(spot.copies.sum()), spot.unknown_columns
    sizes = tuple(map(len, groups))
    deals = count_deals(left, sizes)
    stderr = options.stderr or 0.0
    trials = min(options.trials or 1 << 62, int(0.25 / max(stderr, 1e-9) ** 2) + BLOCK)
    exact = options.method == "exact" or (options.method == "auto" and deals <= trials)
    method = options.method if exact else "sample"
    work = showdown_work(lookups_for(spot))
    if not exact:
        check_length(options.trials, options.stderr, work)
    if left > MAX_DECK or (deals > _MOST_LISTED if exact else trials * work > 10 * TASK):
        return method, None
    return method, RowDealer(
        np.uint64(options.seed),
        copies,
        spot.known_columns,
        np.array([column for columns in groups for column in columns], np.int64),
        every_deal(left, sizes) if exact else _NO_DEALS,
        deals if exact else trials,
        0.0 if exact else stderr,
    )


def _play(spot: Spot, dealer: RowDealer, rows: Indices, known: Bytes) -> tuple[Indices, Floats]:
    space = new_workspace(len(spot.seats), spot.hole, spot.board_size, spot.coming)
    deck, found = in_sixteens(np.zeros(1, np.uint8)), np.empty(len(rows))
    play_rows(dealer, lookups_for(spot), frozen(known), deck, space, new_sums(spot), found)
    return rows, found


def _one_at_a_time(table: _Table, rows: Indices, hands: Bytes, boards: Bytes) -> Iterator[RowTask]:
    """Solve each distinct row as its own spot. That runs on this thread, so Ctrl-C gets through."""
    alike: dict[tuple[bytes, bytes], list[int]] = defaultdict(list)
    for number, cards in enumerate(zip(map(bytes, hands), map(bytes, boards), strict=True)):
        alike[cards].append(number)
    for cards, (first, *others) in alike.items():
        seed = int.from_bytes(sha256(repr((table.options.seed, cards)).encode()).digest()[:8])
        options = table.options._replace(seed=seed, progress=lambda fraction: None)
        found = answer(table.spot(rows[first], hands[first], boards[first]), options)
        yield partial(_known, rows[[first, *others]], found.equity[0])


def _known(rows: Indices, equity: float) -> tuple[Indices, Floats]:
    return rows, np.full(len(rows), equity)
