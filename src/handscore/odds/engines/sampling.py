"""Equity from deals at random.

Tasks are cut by the question alone and added up in order, so a seed gives one answer on any
number of threads.
"""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import NamedTuple

import numpy as np

from handscore.cards import InputError
from handscore.kernels.blocks import BLOCK, Bytes
from handscore.kernels.odds.showdown import (
    SHARE,
    SHARE_SQUARED,
    WEIGHT,
    WEIGHT_BY_SHARE,
    WEIGHT_SQUARED,
    Floats,
    Sums,
)
from handscore.kernels.odds.shuffling import MAX_DECK, Ranges, Shuffle, deals_that_fit, fill_aliases
from handscore.kernels.odds.turns import DRAWS, Turns
from handscore.kernels.threads import in_threads
from handscore.odds.engines.draws import masks_of
from handscore.odds.engines.plans import (
    QUICK,
    TASK,
    TOO_LONG,
    add,
    judges_for,
    new_sums,
    played,
    showdown_work,
    task_size,
)
from handscore.odds.engines.question import Question

USUAL_STDERR = 1e-4
_LEAST_FIT = 1 / 64  # With fewer deals free of clashes, the seats take turns.
_PATIENCE = 50 * TASK  # The work spent looking for a first deal.


class Dealing(NamedTuple):
    """A dealer to each task, since one that takes turns has working space, and a deal's work."""

    dealer: Callable[[], Shuffle | Turns]
    work: float


def sample(
    question: Question,
    trials: int | None,
    stderr: float | None,
    seed: int,
    threads: int | None,
    progress: Callable[[float], object],
) -> tuple[Sums, int]:
    """The sums and the number of trials, at whichever limit comes first."""
    dealer, work = _dealing(question, np.uint64(seed))
    work += showdown_work(judges_for(question))
    if trials is None and stderr is None:
        trials, stderr = max(BLOCK, int(QUICK / work)), USUAL_STDERR
    check_length(trials, stderr, work)
    limit, size = trials or 1 << 62, task_size(work)

    def run(start: int) -> Sums:
        return played(question, dealer(), start, min(start + size, limit))

    total, done, fraction = new_sums(question), 0, 0.0
    with closing(in_threads(run, range(0, limit, size), threads)) as results:
        for sums in results:
            add(total, sums)
            done = min(done + size, limit)
            if not total.seats[0, WEIGHT]:
                if done == limit or done * work > _PATIENCE:
                    raise _none_found(done)
                continue
            closeness = ((stderr or 0) / standard_errors(total.seats).max()) ** 2
            if closeness >= 1:
                break
            progress(fraction := max(fraction, float(closeness), done / limit))
    return total, done


def standard_errors(sums: Floats) -> Floats:
    """Of each seat's weighted mean share. Half a pot is added, so that few trials never give 0."""
    weight, squares = sums[:, WEIGHT], sums[:, WEIGHT_SQUARED]
    mean = sums[:, SHARE] / weight
    spread = sums[:, SHARE_SQUARED] - 2 * mean * sums[:, WEIGHT_BY_SHARE] + mean * mean * squares
    return np.asarray(np.sqrt(np.maximum(spread, 0) + (squares / weight / 2) ** 2) / weight)


def check_length(trials: int | None, stderr: float | None, work: float) -> None:
    most = TOO_LONG / work
    if not (trials and trials <= most) and not (stderr and stderr >= 0.5 / most**0.5):
        raise InputError(
            f"That would run for hours. Ask for at most {0.95 * most:.1e} trials, or a stderr of "
            f"{0.53 / most**0.5:.1e} or more."
        )


def _none_found(trials: int) -> InputError:
    return InputError(
        f"The ranges allow no deal, or so few that {trials:,} tries found none. "
        "Widen a range, or take out a player."
    )


def _dealing(question: Question, key: np.uint64) -> Dealing:
    copies, places = question.copies, range(len(question.seats))
    deck = np.repeat(np.arange(len(copies), dtype=np.uint8), copies)
    # A combo is as likely as the number of ways to draw it.
    weights = [seat.weights * copies[seat.combos].prod(1, float) for seat in question.seats]
    ranges = _ranges(question, weights)
    columns = [column for place in ranges.seats for column in question.columns(place)[1]]
    columns += range(question.coming)
    columns += [column for place in places for column in question.columns(place)[2]]
    order, seats = np.array(columns, np.int64), len(ranges.seats)

    if len(deck) <= MAX_DECK and (not seats or copies.max() == 1):
        picks = np.empty((len(places), BLOCK), np.int32)
        fit = deals_that_fit(ranges, picks) / BLOCK if seats > 1 else 1
        if fit >= _LEAST_FIT:
            by_place = ranges._replace(combos=deck.searchsorted(ranges.combos).astype(np.uint8))
            shuffle = Shuffle(key, by_place, in_sixteens(deck), len(deck), order)
            return Dealing(lambda: shuffle, 2 * seats / fit + len(order) ** 2 / 200 + 1)

    # Half of the draws ignore the weights. A light combo may be all that the others leave room
    # for, and it must turn up often enough to count.
    chances = [(own / own.sum() + 1 / len(own)) / 2 for own in weights]
    worths = [own / own.sum() / chance for own, chance in zip(weights, chances, strict=True)]
    copy = np.arange(len(deck)) - deck.searchsorted(deck)
    shared = key, _ranges(question, chances), _numbered(question, worths), copies, deck, copy, order
    work = 20 + 2 * DRAWS * seats + 5 * len(order) + 2 * len(places)
    return Dealing(lambda: Turns(*shared, np.empty_like(copies)), work)


def in_sixteens(deck: Bytes) -> Bytes:
    return np.resize(deck, (MAX_DECK // 16, 16))


def _numbered(question: Question, values: list[Floats]) -> Floats:
    """Each seat's values, at the numbers of its combos."""
    found = np.zeros(question.starts[-1])
    for start, own in zip(question.starts, values, strict=False):
        found[start : start + len(own)] = own
    return found


def _ranges(question: Question, weights: list[Floats]) -> Ranges:
    seats, starts = question.seats, question.starts
    loads, aliases = _numbered(question, weights), np.arange(starts[-1], dtype=np.int32)
    combos, masks = np.zeros((len(loads), question.hole), np.uint8), np.zeros(len(loads), np.uint64)
    choosing = [place for place, seat in enumerate(seats) if seat.combos.size]
    for place in choosing:
        own, entries = seats[place].combos, slice(starts[place], starts[place + 1])
        loads[entries] /= loads[entries].mean()
        fill_aliases(loads[entries], np.empty(len(loads[entries]), np.int64), aliases[entries])
        aliases[entries] += entries.start
        combos[entries][: len(own), : own.shape[1]] = own
        masks[entries][: len(own)] = masks_of(own)
    return Ranges(
        np.array(sorted(choosing, key=lambda place: len(seats[place].combos)), np.int64),
        np.array(starts, np.int64),
        np.array([seat.combos.shape[1] for seat in seats], np.int64),
        (loads.clip(0, 1 - 2.0**-53) * 2.0**64).astype(np.uint64),
        aliases,
        masks,
        combos,
    )
