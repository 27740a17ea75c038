"""Ranking and counting hands from arrays, from strings, and one at a time."""

import ctypes
from collections.abc import Callable, Iterator, Sequence

import eval7
import numpy as np
import pkrbot
import poker_equity
from phevaluator.evaluator import evaluate_7cards
from pokerfast import equity as pokerfast

from benchmarks.harness import Row, agree, deal, fastest, same_order, timed
from handscore import Card, count, count_many, evaluate_many, hand_rank

NAMES = np.array([str(Card(code)) for code in range(52)], object)


def as_strings(hands: np.ndarray) -> list[str]:
    return ["".join(hand) for hand in NAMES[hands].tolist()]


def ompeval(hands: np.ndarray) -> Callable[[], np.ndarray]:
    """OMPEval's own C++ loop over the array, with no Python in between and no checks."""
    library = ctypes.CDLL(pokerfast.find_library())
    library.pf_init()

    def run() -> np.ndarray:
        out = np.empty(len(hands), np.uint16)
        source, target = (ctypes.c_void_p(array.ctypes.data) for array in (hands, out))
        library.pf_evaluate(source, len(hands), hands.shape[1], target)
        return out

    return run


def arrays() -> Iterator[Row]:
    hands = deal(4_000_000, 7)
    ours = timed("handscore", lambda: evaluate_many(hands, threads=1))
    theirs = timed("OMPEval (pokerfast)", ompeval(hands))
    agree(same_order(ours.answer, theirs.answer), "OMPEval")
    yield Row("`evaluate_many`, 4M seven-card hands", ours, theirs, 5)

    two = timed("handscore", lambda: evaluate_many(hands, threads=2))
    agree(np.array_equal(two.answer, ours.answer), "two threads")
    yield Row("The same on two threads", two, ours.named("one thread"), 1.6)

    points = timed("handscore", lambda: count_many(hands, threads=1))
    agree(points.answer[:5000].tolist() == [count(h).total for h in hands[:5000]], "count")
    yield Row("`count_many`, the same hands", points, ours.named("`evaluate_many`"), 0.25)


def strings() -> Iterator[Row]:
    texts = as_strings(deal(1_000_000, 7))
    ours = timed("handscore", lambda: evaluate_many(texts, threads=1))
    theirs = timed("poker-equity", lambda: poker_equity.score_batch("high", texts))
    agree(same_order(ours.answer, -np.array(theirs.answer, np.int64)), "poker-equity")
    yield Row("1M strings to strengths", ours, theirs, 10)


def tuple_order(ranks: Sequence[tuple]) -> list[int]:
    places = {repr(rank): place for place, rank in enumerate(sorted(ranks))}
    return [places[repr(rank)] for rank in ranks]


def single_calls() -> Iterator[Row]:
    hands = NAMES[deal(20_000, 7)].tolist()
    each = 1 / len(hands)

    def by_objects(module) -> Callable[[], list[int]]:
        card, evaluate = module.Card, module.evaluate
        return lambda: [evaluate([*map(card, hand)]) for hand in hands]

    ours = timed("handscore", lambda: [hand_rank(hand) for hand in hands], scale=each)
    peers = [
        timed("pkrbot", by_objects(pkrbot), scale=each),
        timed("eval7", by_objects(eval7), scale=each),
        timed("phevaluator", lambda: [-evaluate_7cards(*hand) for hand in hands], scale=each),
    ]
    for peer in peers:
        agree(same_order(tuple_order(ours.answer), peer.answer), peer.name)
    yield Row("`hand_rank` of seven strings, one call", ours, fastest(*peers), 2)


def rows() -> Iterator[Row]:
    yield from arrays()
    yield from strings()
    yield from single_calls()
