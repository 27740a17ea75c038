"""The columns that scoring adds."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from handscore.batch.checks import bad_rows
from handscore.batch.points import count_many
from handscore.files.cells import Hands
from handscore.files.classes import Classes
from handscore.files.options import Options
from handscore.files.playing import Plays
from handscore.files.summary import Tally
from handscore.files.table import Rows
from handscore.poker.game import Game

ONE_DECK = Game()
LOW = "low_"


class Half:
    """What is said of hands by one of a game's rankings. The columns of a second start "low_"."""

    def __init__(self, classes: Classes, prefix: str) -> None:
        self.classes, self.prefix = classes, prefix

    @cached_property
    def plays(self) -> Plays:
        return Plays(self.classes)

    def column(self, name: str, hands: Hands, numbers: Rows) -> pl.Series:
        classes = self.classes
        if name == "best":
            if self.prefix:
                numbers = numbers * (classes.key().fill_null(0).to_numpy() > 0)[numbers]
            return self.plays.text(hands, numbers).alias(self.prefix + name)
        tables = {
            "category": classes.category,
            "strength": classes.strength,
            "description": classes.description,
            "winner": classes.key,  # Until every row of the deal has been seen.
        }
        return tables[name]().gather(numbers).alias(self.prefix + name)


class Results:
    """Works out the chosen columns, for hands that are checked already."""

    def __init__(self, options: Options, tally: Tally) -> None:
        self.options, self.tally, game = options, tally, options.game
        self.halves = [
            Half(Classes(game, order), prefix)
            for order, prefix in zip(game.orders, ("", LOW), strict=False)
        ]

    def of(self, hands: Hands) -> pl.DataFrame:
        numbers = [half.classes.of(hands) for half in self.halves]
        self._count_categories(numbers[0])
        return pl.DataFrame(list(self._columns(hands, numbers)))

    def _columns(self, hands: Hands, numbers: list[Rows]) -> Iterator[pl.Series]:
        others = {"points": self._points, "cribbage": self._cribbage, "equity": self._equity}
        for name in self.options.columns:
            if name in others:
                yield others[name](hands).alias(name)
            else:
                halves = self.halves[:1] if name == "category" else self.halves
                yield from (h.column(name, hands, n) for h, n in zip(halves, numbers, strict=False))

    def _count_categories(self, numbers: Rows) -> None:
        counts = np.bincount(numbers)[1:]
        worths = self.halves[0].classes.worths
        for place in np.flatnonzero(counts).tolist():
            self.tally.categories[worths[place].category] += int(counts[place])

    def _points(self, hands: Hands) -> pl.Series:
        game = self.options.game
        if game.jokers or game.decks > 1:
            hands = hands.without(bad_rows(ONE_DECK, hands.cards))
        return _where_present(hands, lambda some: count_many(some.cards), pl.Int32())

    def _cribbage(self, hands: Hands) -> pl.Series:
        raise NotImplementedError

    def _equity(self, hands: Hands) -> pl.Series:
        raise NotImplementedError


def _where_present(
    hands: Hands, score: Callable[[Hands], NDArray[np.number]], kind: pl.DataType
) -> pl.Series:
    """A number for each row that has a hand, and null for the others."""
    rows = hands.present
    if len(rows) == len(hands) > 0:
        return pl.Series(score(hands)).cast(kind)
    column = pl.Series(dtype=kind).extend_constant(None, len(hands))
    return column.scatter(rows, pl.Series(score(hands[rows])).cast(kind)) if len(rows) else column
