"""The columns that follow from a hand's class: its category, description and strength."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import polars as pl

from handscore.batch.hand_classes import ClassNumbers
from handscore.cards import CARDS, JOKER, NO_CARD
from handscore.combinatorics.arrays import Bytes
from handscore.poker.evaluation import describe_in
from handscore.poker.hand_classes import HandClass, HandOrder

_CARD_NAMES = pl.Series(
    [str(CARDS[code]) if code <= JOKER else None for code in range(NO_CARD + 1)]
)


class ClassColumns:
    """Each method gives a column by class number, to gather from. Number 0 is null."""

    def __init__(self, numbers: ClassNumbers) -> None:
        self.numbers, self.order = numbers, numbers.order
        self._columns: dict[str, pl.Series] = {}

    def category(self) -> pl.Series:
        return self._column("category", pl.String(), lambda each: each.category)

    def description(self) -> pl.Series:
        return self._column("description", pl.String(), partial(describe_in, self.order))

    def strength(self) -> pl.Series:
        """A short hand has none, even a short badugi, whose class a whole hand can have too."""
        return self._column(
            "strength", pl.Int32(), lambda each: self.order.strengths.get(each, 0), lambda _: 0
        )

    def standing(self) -> pl.Series:
        return pl.Series(self.numbers.standings()).scatter(0, None)

    def _column(
        self,
        name: str,
        kind: pl.DataType,
        of_whole: Callable[[HandClass], Any],
        of_short: Callable[[HandClass], Any] | None = None,
    ) -> pl.Series:
        classes, shared = self.numbers.classes, _whole_hand_columns(self.order)
        if name not in shared:
            shared[name] = pl.Series(
                name, [None, *map(of_whole, classes[: self.numbers.whole])], kind
            )
        column = self._columns.setdefault(name, shared[name])
        if new := classes[len(column) - 1 :]:
            added = pl.Series(map(of_short or of_whole, new), dtype=kind)
            column = self._columns[name] = pl.concat([column, added], rechunk=True)
        return column


@lru_cache(maxsize=16)
def _whole_hand_columns(order: HandOrder) -> dict[str, pl.Series]:
    """These are kept, since a folder may hold many small files."""
    return {}


def cards_column(codes: Bytes) -> pl.Series:
    """Each row of cards as text, or null if it has none."""
    names = (_CARD_NAMES.gather(column) for column in codes.T)
    text = pl.select(pl.concat_str(names, separator=" ", ignore_nulls=True)).to_series()
    return text.replace("", None)
