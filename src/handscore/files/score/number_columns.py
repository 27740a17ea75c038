"""The columns that are no poker rank: points, cribbage and equity, and the rows they refuse."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from numpy.typing import NDArray

from handscore.batch import cribbage
from handscore.batch.checks import bad_rows, fault
from handscore.batch.hands import Hands
from handscore.batch.points import count_many
from handscore.combinatorics.arrays import Indices
from handscore.errors import InputError, cause_of
from handscore.files.options import ScoreOptions
from handscore.kernels.evaluate.cribbage import REFUSED
from handscore.poker.game import Game
from handscore.wording import counted

# The rows that a rule refuses, with a way to say why.
Check: TypeAlias = tuple[Indices, Callable[[int], str]]

ONE_DECK = Game()
CRIBBAGE_HAND = 4


def game_check(game: Game, hands: Hands, hint: str = "") -> Check:
    return (
        bad_rows(game, hands.holes, hands.boards),
        lambda row: f"{fault(game, hands.holes[row].tolist(), hands.boards[row].tolist())}{hint}",
    )


class Figures:
    """Each method but `checks` gives the column of its name."""

    NAMES = ("points", "cribbage", "equity")

    def __init__(self, options: ScoreOptions, *, has_board: bool) -> None:
        self.options, self.has_board, game = options, has_board, options.game
        # Plain poker does not say what is still to be dealt, so its equity is that of hold'em.
        self.as_holdem = game.hole is None and "equity" in options.columns
        self.dealt = replace(game, hole=2, board=5, name="holdem") if self.as_holdem else game

    def checks(self, hands: Hands) -> Iterator[Check]:
        if "cribbage" in self.options.columns:
            shows = self._shows(hands)
            points = cribbage.points_or_refusals(shows.holes, shows.boards, crib=False)
            yield (
                np.flatnonzero(points == REFUSED),
                lambda row: str(
                    cribbage.fault(shows.holes[row].tolist(), shows.boards[row].tolist())
                ),
            )
        if self.as_holdem:
            yield game_check(self.dealt, hands, " For the equity of another game, add --game.")

    def points(self, hands: Hands) -> pl.Series:
        return _where_present(self._of_one_deck(hands), lambda h: count_many(h.cards), pl.Int32())

    def cribbage(self, hands: Hands) -> pl.Series:
        return _where_present(
            self._shows(hands), lambda h: cribbage.cribbage_many(h.holes, h.boards), pl.Int32()
        )

    def equity(self, hands: Hands) -> pl.Series:
        from handscore.odds.many import equity_many  # Slow to import, and seldom needed.

        options = self.options

        def shares(some: Hands) -> NDArray[np.float64]:
            return equity_many(
                some.holes, some.boards, game=self.dealt,
                opponents=options.opponents, trials=options.trials, seed=options.seed,
            )  # fmt: skip

        try:
            return _where_present(hands, shares, pl.Float64())
        except InputError as error:  # The rows are sound, so the options ask too much.
            cause = cause_of(error)
            against = counted(options.opponents, "opponent")
            raise InputError(f"There is no equity against {against}. " + cause) from None

    def _of_one_deck(self, hands: Hands) -> Hands:
        """Without the hands that hold a joker or a card twice, which have no count."""
        game = self.options.game
        plain = game.decks == 1 and not game.jokers
        return hands if plain else hands.without(bad_rows(ONE_DECK, hands.cards))

    def _shows(self, hands: Hands) -> Hands:
        """The board is the starter. Without one, the fifth card is."""
        hands = self._of_one_deck(hands)
        return hands if self.has_board else hands.dealt(CRIBBAGE_HAND)


def _where_present(
    hands: Hands, score: Callable[[Hands], NDArray[Any]], kind: pl.DataType
) -> pl.Series:
    """A number for each row that has a hand, and null for the others."""
    rows = hands.present
    if len(rows) == len(hands) > 0:
        return pl.Series(score(hands)).cast(kind)
    column = pl.Series(dtype=kind).extend_constant(None, len(hands))
    return column.scatter(rows, pl.Series(score(hands[rows])).cast(kind)) if len(rows) else column
