"""The hand index. No peer on PyPI has one, so it is timed beside our own evaluation."""

from collections.abc import Iterator

from benchmarks.harness import Contender, CostRow, Row, agree, deal, race
from handscore import HandIndex, evaluate_many

ROWS = 1_000_000


def rows() -> Iterator[Row]:
    cards, rivers = deal(ROWS, 7), HandIndex([2, 5])
    numbers = rivers.index(cards)
    there, back, other = race(
        Contender("handscore", lambda: rivers.index(cards, threads=1)),
        Contender("handscore", lambda: rivers.unindex(numbers, threads=1)),
        Contender("`evaluate_many`", lambda: evaluate_many(cards, threads=1)),
    )
    agree((rivers.index(back.answer) == there.answer).all(), "index")
    agree((evaluate_many(back.answer) == other.answer).all(), "unindex")
    yield CostRow("`HandIndex([2, 5]).index`, 1M hands", there, other, 20)
    yield CostRow("`HandIndex([2, 5]).unindex`, 1M numbers", back, other)
