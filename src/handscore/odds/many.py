"""The equity of many hands, each against opponents dealt at random."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from hashlib import sha256
from math import comb, prod

import numpy as np
from numpy.typing import NDArray

from handscore.batch.encoding import check_codes, encode, place
from handscore.batch.rows import held
from handscore.batch.strengths import read_boards
from handscore.cards import Card, HandLike, whole_number
from handscore.cards.errors import within
from handscore.kernels.blocks import BLOCK, Bytes, Integers, frozen
from handscore.kernels.odds.rows import Rows, play_rows
from handscore.kernels.odds.showdown import MAX_PLAYERS, Floats, new_sheet
from handscore.kernels.odds.shuffling import MAX_DECK
from handscore.kernels.threads import in_threads
from handscore.odds.engines.dealers import in_sixteens
from handscore.odds.engines.draws import choices, possible
from handscore.odds.engines.plans import TASK, judges_for, new_sums, showdown_work
from handscore.odds.engines.question import Question, deck_without, read_question
from handscore.odds.engines.sampling import check_length
from handscore.odds.equity import answer
from handscore.odds.options import Method, Options, Progress, read_options
from handscore.poker.evaluation import read_dead
from handscore.poker.game import Game
from handscore.poker.games import as_game

USUAL_TRIALS = 10_000
_MOST_LISTED = 1_200_000  # Enough for one opponent on a flop.
_NO_DEALS: Bytes = frozen(np.empty((0, 0), np.uint8))

Numbers = NDArray[np.intp]
Task = Callable[[], tuple[Numbers, Floats]]


@dataclass(frozen=True)
class _Table:
    """What every row shares."""

    game: Game
    opponents: int
    dead: tuple[Card, ...]
    options: Options

    def question(self, row: int, hand: Bytes, board: Bytes) -> Question:
        with within(place(row)):
            players = [hand.tolist(), *["random"] * self.opponents]
            return read_question(players, board.tolist(), self.dead, self.game)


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
    """Each row's share of the pot against random hands, or NaN if the row has no hand.

    `trials` and `stderr` are for each row; with neither it gets 10,000 trials. "auto" is exact
    for a row that has no more deals than that. A row's answer does not depend on the other rows.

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
    with within("boards"):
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


def _like_rows(hands: Bytes, boards: Bytes) -> Iterator[tuple[Numbers, Bytes, Bytes]]:
    """The rows that have a hand, sorted, in groups with as many cards in hand and on the board."""
    own, shared = held(hands), held(boards)
    shapes = own * (boards.shape[1] + 1) + shared
    for shape in np.flatnonzero(np.bincount(shapes[own > 0])):
        rows = np.flatnonzero(shapes == shape)
        yield (
            rows,
            np.sort(hands[rows])[:, : own[rows[0]]],
            np.sort(boards[rows])[:, : shared[rows[0]]],
        )


def _tasks(table: _Table, rows: Numbers, hands: Bytes, boards: Bytes) -> Iterator[Task]:
    """The first row's question checks the sizes of them all."""
    question = table.question(rows[0], hands[0], boards[0])
    copies = deck_without(table.game, {"the dead cards": table.dead})
    known = np.hstack([boards, hands])
    for bad in np.flatnonzero(~possible(np.sort(known), copies))[:1]:
        table.question(rows[bad], hands[bad], boards[bad])
    method, dealer = _dealer(question, copies, table.options)
    if dealer is None:
        table = replace(table, options=table.options._replace(method=method))
        return _one_at_a_time(table, rows, hands, boards)
    size = max(1, TASK // (showdown_work(judges_for(question)) * max(dealer.trials, BLOCK)))
    parts = (slice(start, start + size) for start in range(0, len(rows), size))
    return (partial(_play, question, dealer, rows[part], known[part]) for part in parts)


def _dealer(question: Question, copies: Integers, options: Options) -> tuple[Method, Rows | None]:
    """The method for such rows, and how the kernel deals them, if it can take the deck and work."""
    left, places = int(question.copies.sum()), range(len(question.seats))
    groups = [*filter(None, [range(question.coming), *(question.columns(p)[2] for p in places)])]
    sizes = tuple(map(len, groups))
    deals = prod(comb(left - sum(sizes[:turn]), size) for turn, size in enumerate(sizes))
    stderr = options.stderr or 0.0
    trials = min(options.trials or 1 << 62, int(0.25 / max(stderr, 1e-9) ** 2) + BLOCK)
    exact = options.method == "exact" or (options.method == "auto" and deals <= trials)
    method = options.method if exact else "sample"
    work = showdown_work(judges_for(question))
    if not exact:
        check_length(options.trials, options.stderr, work)
    if left > MAX_DECK or (deals > _MOST_LISTED if exact else trials * work > 10 * TASK):
        return method, None
    return method, Rows(
        np.uint64(options.seed),
        copies,
        np.array([*range(question.coming, question.board_size), *question.columns(0)[0]], np.int64),
        np.array([column for columns in groups for column in columns], np.int64),
        _every_deal(left, sizes) if exact else _NO_DEALS,
        deals if exact else trials,
        0.0 if exact else stderr,
    )


@lru_cache(maxsize=8)
def _every_deal(deck: int, sizes: tuple[int, ...]) -> Bytes:
    """Places in the deck, a column to each deal, filled up to whole blocks."""
    deals: Bytes = np.empty((1, 0), np.uint8)
    for size in sizes:
        free = np.ones((len(deals), deck), bool)
        np.put_along_axis(free, deals, False, axis=1)
        left = np.broadcast_to(np.arange(deck, dtype=np.uint8), free.shape)[free]
        more = np.concatenate([*choices(deck - deals.shape[1], size)])
        drawn = left.reshape(len(deals), -1)[:, more].reshape(-1, size)
        deals = np.hstack([deals.repeat(len(more), axis=0), drawn])
    return frozen(np.pad(deals.T, ((0, 0), (0, -len(deals) % BLOCK)), "edge"))


def _play(question: Question, dealer: Rows, rows: Numbers, known: Bytes) -> tuple[Numbers, Floats]:
    sheet = new_sheet(len(question.seats), question.hole, question.board_size, question.coming)
    deck, found = in_sixteens(np.zeros(1, np.uint8)), np.empty(len(rows))
    play_rows(dealer, judges_for(question), frozen(known), deck, sheet, new_sums(question), found)
    return rows, found


def _one_at_a_time(table: _Table, rows: Numbers, hands: Bytes, boards: Bytes) -> Iterator[Task]:
    """Each different row as a question of its own. It is answered here, where Ctrl-C gets in."""
    alike: dict[tuple[bytes, bytes], list[int]] = defaultdict(list)
    for number, cards in enumerate(zip(map(bytes, hands), map(bytes, boards), strict=True)):
        alike[cards].append(number)
    for cards, (first, *others) in alike.items():
        seed = int.from_bytes(sha256(repr((table.options.seed, cards)).encode()).digest()[:8])
        options = table.options._replace(seed=seed, progress=lambda fraction: None)
        found = answer(table.question(rows[first], hands[first], boards[first]), options)
        yield partial(_known, rows[[first, *others]], found.equity[0])


def _known(rows: Numbers, equity: float) -> tuple[Numbers, Floats]:
    return rows, np.full(len(rows), equity)
