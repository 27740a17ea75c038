"""The columns that scoring adds."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
import polars as pl

from handscore.files.cells import Hands
from handscore.files.classes import Classes
from handscore.files.figures import Figures
from handscore.files.options import Options
from handscore.files.playing import Plays
from handscore.files.summary import Tally
from handscore.files.table import Rows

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

    def __init__(self, options: Options, figures: Figures, tally: Tally) -> None:
        self.options, self.figures, self.tally, game = options, figures, tally, options.game
        self.halves = [
            Half(Classes(game, order), prefix)
            for order, prefix in zip(game.orders, ("", LOW), strict=False)
        ]

    def of(self, hands: Hands) -> pl.DataFrame:
        numbers = [half.classes.of(hands) for half in self.halves]
        self._count_categories(numbers[0])
        return pl.DataFrame(list(self._columns(hands, numbers)))

    def _columns(self, hands: Hands, numbers: list[Rows]) -> Iterator[pl.Series]:
        for name in self.options.columns:
            if name in Figures.NAMES:
                yield getattr(self.figures, name)(hands).alias(name)
            else:
                halves = self.halves[:1] if name == "category" else self.halves
                yield from (h.column(name, hands, n) for h, n in zip(halves, numbers, strict=False))

    def _count_categories(self, numbers: Rows) -> None:
        counts = np.bincount(numbers)[1:]
        worths = self.halves[0].classes.worths
        for place in np.flatnonzero(counts).tolist():
            self.tally.categories[worths[place].category] += int(counts[place])
