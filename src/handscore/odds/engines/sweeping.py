"""Exact equity for ranges of two-card hands, a board at a time."""

from collections.abc import Iterator
from functools import partial
from math import prod
from typing import NamedTuple

import numpy as np

from handscore.cards import JOKER
from handscore.kernels.blocks import Bytes, Integers, frozen
from handscore.kernels.odds.showdown import TIE, Floats, Sums
from handscore.kernels.odds.sweep import CARDS, Field, Masks, new_ladder, sweep
from handscore.odds.engines.draws import count_draws, draws, masks_of, matchups
from handscore.odds.engines.plans import TASK, Plan, Task, judges_of, new_sums, showdown_work
from handscore.odds.engines.question import Question, Seat
from handscore.odds.engines.suits import Swap, families, stands_for, swapped, swaps

_MOST_MATCHUPS = 2_000_000
# The last seat's weights are rounded to whole numbers of so many bits. Far lighter combos would
# lose too much by that, so each band of weights, of so many bits, has a sweep of its own.
_WHOLE, _BAND = 50, 24


class Seating(NamedTuple):
    """The seats in the order that a sweep takes them, and each one's combos in the field."""

    order: list[int]
    numbers: list[Integers]
    field: Field


def plan(question: Question) -> Plan | None:
    if question.hole != 2 or question.repeats or question.game.split:
        return None
    whole = question.completed
    if any(seat.lacking for seat in whole.seats):
        return None
    sizes = [len(seat.combos) for seat in whole.seats]
    order = sorted(range(len(sizes)), key=sizes.__getitem__)
    # The last seat is not summed by combo, so for that a second sweep puts another seat last.
    orders = [order, [*order[:-2], order[-1], order[-2]]][: 1 + whole.by_combo]
    sweeps = [(o, band) for o in orders for band in {*_bands(whole.seats[o[-1]]).tolist()}]
    counts = [prod(sizes[place] for place in seats[:-1]) for seats, _ in sweeps]
    if max(counts) > _MOST_MATCHUPS:
        return None
    family = families(whole)
    boards = count_draws(whole.copies, whole.coming)
    combo_work = 4 + showdown_work(judges_of(whole.game, 2, 2, whole.board_size)) // 2
    works = [1000 + min(sum(sizes), 1326) * combo_work + 3 * n * len(sizes) ** 2 for n in counts]

    def tasks() -> Iterator[Task]:
        for (seats, band), work in zip(sweeps, works, strict=True):
            seating, size = _seating(whole, seats, band), max(1, TASK // work)
            for cards, ways in _boards(whole, family):
                for start in range(0, len(cards), size):
                    part = cards[start : start + size], ways[start : start + size]
                    run = partial(_sweep, whole, seating, swaps(family), *part, seats is order)
                    yield Task(part[1].sum() / boards * work / sum(works), run)

    return Plan(sum(works) * -(-boards // len(swaps(family))), tasks)


def _boards(question: Question, family: list[int]) -> Iterator[tuple[Bytes, Floats]]:
    """The boards that stand for all, and for how many each does."""
    for coming in draws(question.copies, question.coming):
        ways = stands_for(masks_of(coming), family)
        kept = np.flatnonzero(ways)
        boards = np.empty((len(kept), question.board_size), np.uint8)
        boards[:, : len(question.board)] = question.board
        boards[:, len(question.board) :] = coming[kept]
        yield boards, ways[kept]


def _bands(seat: Seat) -> Integers:
    """For each combo, the bits by which the top of its band lies under 1."""
    return np.asarray((1 - np.frexp(seat.weights)[1]) // _BAND * _BAND, np.int64)


def _seating(question: Question, order: list[int], band: int) -> Seating:
    *others, last = seats = [question.seats[place] for place in order]
    every = np.concatenate([np.zeros(1, np.uint64), *(seat.masks for seat in seats)])
    masks, firsts = np.unique(every, return_index=True)
    combos = np.concatenate([np.zeros((1, 2), np.uint8), *(seat.hands for seat in seats)])[firsts]
    numbers = [masks.searchsorted(seat.masks) for seat in seats]
    by_cards = np.zeros((CARDS, CARDS), np.uint16)
    by_cards[combos[:, 0], combos[:, 1]] = by_cards[combos[:, 1], combos[:, 0]] = range(len(masks))
    weights = np.zeros(len(masks), np.int64)
    weights[numbers[-1]] = np.ldexp(last.weights * (_bands(last) == band), _WHOLE + band).round()
    picks, taken = matchups([seat.masks for seat in others])
    chosen = [own.astype(np.uint16)[pick] for own, pick in zip(numbers, picks, strict=False)]
    products = np.prod([seat.weights[pick] for seat, pick in zip(others, picks, strict=True)], 0)
    products = np.ldexp(products, -_WHOLE - band)
    field = Field(combos, masks, by_cards, weights, np.stack(chosen, 1), taken, products)
    return Seating(order, numbers, field)


def _sweep(
    question: Question,
    seating: Seating,
    alike: list[Swap],
    boards: Bytes,
    ways: Floats,
    first: bool,
) -> Sums:
    order, numbers, field = seating
    sums = new_sums(question)
    by_combo = np.zeros((len(order) - 1, len(field.masks) * question.by_combo, 2))
    judges = judges_of(question.game, 2, 2, question.board_size)
    found = new_sums(question)._replace(combos=by_combo.reshape(-1, 2))
    sweep(field, judges, frozen(boards), ways, new_ladder(field, boards.shape[1]), found)
    if first:
        sums.seats[order, : TIE + 1] = found.seats[:, : TIE + 1]
    if first and question.by_card:
        cards = masks_of(np.arange(JOKER + 1, dtype=np.uint8)[:, None])
        sums.cards[:, order] = _evened(found.cards, cards, alike)
    if question.by_combo:
        for turn in range(0 if first else len(order) - 2, len(order) - 1):
            start, own = question.starts[order[turn]], numbers[turn]
            sums.combos[start : start + len(own)] = _evened(by_combo[turn], field.masks, alike)[own]
    return sums


def _evened(sums: Floats, masks: Masks, alike: list[Swap]) -> Floats:
    """Sums by sorted mask, spread over the boards that the swept ones stood for."""
    return np.asarray(np.mean([sums[masks.searchsorted(swapped(masks, s))] for s in alike], axis=0))
