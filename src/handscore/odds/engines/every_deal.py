"""Exact equity in any game, by playing out every deal."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import prod
from typing import NamedTuple

import numpy as np

from handscore.kernels.blocks import Bytes, Integers
from handscore.kernels.odds.listing import Lists
from handscore.kernels.odds.showdown import Floats
from handscore.odds.engines.draws import count_draws, draws, orders
from handscore.odds.engines.plans import Plan, Task, deal_work, played, task_size
from handscore.odds.engines.question import Question

NO_COPIES = np.empty(0, np.int64)


class Part(NamedTuple):
    """Some columns of a deal, and all the ways to fill them, a column of `cards` to each."""

    columns: range
    cards: Bytes
    weights: Floats
    seat: int = -1


def lists_of(question: Question, parts: Sequence[Part], copies: Integers) -> Lists:
    parts = sorted(parts, key=lambda part: -len(part.weights))
    return Lists(
        np.array([len(part.weights) for part in parts], np.int64),
        np.cumsum([len(part.columns) for part in parts], dtype=np.int64),
        np.array([part.seat for part in parts], np.int64),
        np.array([question.starts[part.seat] for part in parts], np.int64),
        np.concatenate([part.cards.reshape(-1) for part in parts]),
        np.concatenate([part.weights for part in parts]),
        np.array([column for part in parts for column in part.columns], np.int64),
        copies,
    )


def plan(question: Question) -> Plan:
    places = range(len(question.seats))
    ranges = [
        Part(question.columns(place)[1], seat.combos.T, seat.weights, place)
        for place, seat in enumerate(question.seats)
        if seat.combos.size
    ]
    coming = range(question.coming)
    *shorter, longest = sorted([coming, *(question.columns(p)[2] for p in places)], key=len)
    groups = [*filter(None, shorter), longest]
    deals = prod(len(part.weights) for part in ranges) * prod(
        count_draws(question.copies, len(columns)) for columns in groups
    )
    cards = sum(len(part.columns) for part in ranges) + sum(map(len, groups))
    work = deal_work(question) + 2 * len(places) + cards
    may_clash = question.repeats or len(ranges) + len(groups) > 1

    def part(columns: range, rows: Bytes) -> Part:
        return Part(columns, rows.T, 1 / orders(rows) if question.repeats else np.ones(len(rows)))

    def tasks() -> Iterator[Task]:
        # The longest list can be huge, so it comes in pieces.
        whole = [part(c, np.concatenate([*draws(question.copies, len(c))])) for c in groups[:-1]]
        for piece in draws(question.copies, len(longest)):
            parts = [part(longest, piece), *ranges, *whole]
            dealer = lists_of(question, parts, question.copies if may_clash else NO_COPIES)
            count, size = prod(dealer.lengths.tolist()), task_size(work)
            for start in range(0, count, size):
                stop = min(start + size, count)
                yield Task((stop - start) / deals, partial(played, question, dealer, start, stop))

    return Plan(min(deals, 10**100) * work, tasks)
