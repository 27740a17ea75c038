"""The columns that scoring adds."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import polars as pl

from handscore.batch.best_five import BestFive
from handscore.batch.hand_classes import ClassNumbers
from handscore.batch.hands import Hands
from handscore.combinatorics.arrays import Indices
from handscore.files.options import ScoreOptions
from handscore.files.score.class_columns import ClassColumns, cards_column
from handscore.files.score.number_columns import Figures
from handscore.files.summary import Tally

LOW = "low_"


class Half:
    """What is said of hands by one of a game's rankings. The columns of a second start "low_"."""

    def __init__(self, classes: ClassNumbers, prefix: str) -> None:
        self.classes, self.prefix, self.columns = classes, prefix, ClassColumns(classes)

    @cached_property
    def best_five(self) -> BestFive:
        return BestFive(self.classes)

    def column(self, name: str, hands: Hands, numbers: Indices) -> pl.Series:
        if name == "best":
            if self.prefix:
                numbers = np.where(self.classes.standings()[numbers] > 0, numbers, 0)
            return cards_column(self.best_five.of(hands, numbers)).alias(self.prefix + name)
        tables = {
            "category": self.columns.category,
            "strength": self.columns.strength,
            "description": self.columns.description,
            "winner": self.columns.standing,  # Until every row of the deal has been seen.
        }
        return tables[name]().gather(numbers).alias(self.prefix + name)


class Results:
    """Works out the chosen columns, for hands that are checked already."""

    def __init__(self, options: ScoreOptions, figures: Figures, tally: Tally) -> None:
        self.options, self.figures, self.tally, game = options, figures, tally, options.game
        self.halves = [
            Half(ClassNumbers(game, order), prefix)
            for order, prefix in zip(game.orders, ("", LOW), strict=False)
        ]

    def of(self, hands: Hands) -> pl.DataFrame:
        numbers = [half.classes.of(hands) for half in self.halves]
        self._count_categories(numbers[0])
        return pl.DataFrame(list(self._columns(hands, numbers)))

    def _columns(self, hands: Hands, numbers: list[Indices]) -> Iterator[pl.Series]:
        for name in self.options.columns:
            if name in Figures.NAMES:
                yield getattr(self.figures, name)(hands).alias(name)
            else:
                halves = self.halves[:1] if name == "category" else self.halves
                yield from (h.column(name, hands, n) for h, n in zip(halves, numbers, strict=False))

    def _count_categories(self, numbers: Indices) -> None:
        counts = np.bincount(numbers)[1:]
        hand_classes = self.halves[0].classes.classes
        for place in np.flatnonzero(counts).tolist():
            self.tally.categories[hand_classes[place].category] += int(counts[place])
