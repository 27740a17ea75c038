"""What the engines share: a table laid for the kernels, and work cut into tasks."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from handscore.cards import JOKER
from handscore.kernels.blocks import BLOCK
from handscore.kernels.dealing import deal_of
from handscore.kernels.judges import EVERY_SUIT, Judge, Omaha, judge_of
from handscore.kernels.lanes import WIDTH
from handscore.kernels.odds.playing import Dealer, play
from handscore.kernels.odds.showdown import SHARE_SQUARED, Judges, Sums, new_sheet
from handscore.odds.engines.question import Question
from handscore.poker.game import Game

# Work is counted in steps, each of which takes one core very roughly a nanosecond.
TASK = 10_000_000  # Short, so that progress shows and Ctrl-C gets through.
QUICK = 2_000_000_000
TOO_LONG = 3_600_000_000_000


class Task(NamedTuple):
    fraction: float
    run: Callable[[], Sums]


class Plan(NamedTuple):
    """An exact method. Its tasks' sums add up to the answer."""

    work: float
    tasks: Callable[[], Iterator[Task]]


@lru_cache(maxsize=32)
def judges_of(game: Game, seats: int, hole: int, board: int) -> Judges:
    holes = [range(board + seat * hole, board + (seat + 1) * hole) for seat in range(seats)]
    empty = board + seats * hole
    found = [judge_of(game, order, holes, range(board), empty) for order in game.orders]
    return Judges(deal_of(game), found[0], found[-1], len(found) > 1)


def judges_for(question: Question) -> Judges:
    return judges_of(question.game, len(question.seats), question.hole, question.board_size)


def showdown_work(judges: Judges) -> int:
    """The steps to share out the pot in one deal."""
    halves = (judges.high, judges.low) if judges.split else (judges.high,)
    return len(judges.high.choices) * sum(map(_hand_work, halves))


def deal_work(question: Question) -> int:
    """The steps to share out the pot in one deal, and to add it to the sums by combo and card."""
    items = question.by_combo + question.by_card * question.coming
    return showdown_work(judges_for(question)) + 2 * items * len(question.seats)


def _hand_work(judge: Judge) -> int:
    passes = 5 if judge.suits == EVERY_SUIT else 2 if isinstance(judge, Omaha) else 1
    return 1 + passes * int(judge.choices.shape[1])


def task_size(work: float) -> int:
    """The deals in one task, at so much work to each: whole blocks, unless one is too long."""
    if work * BLOCK > 20 * TASK:
        return WIDTH * max(1, int(20 * TASK / work / WIDTH))
    return BLOCK * max(1, int(TASK / work / BLOCK))


def new_sums(question: Question) -> Sums:
    seats = len(question.seats)
    return Sums(
        np.zeros((seats, SHARE_SQUARED + 1)),
        np.zeros((question.starts[-1] * question.by_combo, 2)),
        np.zeros(((JOKER + 1) * question.by_card, seats, 2)),
    )


def add(total: Sums, more: Sums) -> None:
    for sums, part in zip(total, more, strict=True):
        sums += part


def played(question: Question, dealer: Dealer, start: int, stop: int) -> Sums:
    """The sums of some of a dealer's deals."""
    sheet = new_sheet(len(question.seats), question.hole, question.board_size, question.coming)
    for column, card in enumerate(question.board, question.coming):
        sheet.block.cards[column] = card
    for place, seat in enumerate(question.seats):
        sheet.picks[place] = question.starts[place]
        for column, card in zip(question.columns(place)[0], seat.known, strict=True):
            sheet.block.cards[column] = card
    sums = new_sums(question)
    play(dealer, judges_for(question), start, stop, sheet, sums)
    return sums
