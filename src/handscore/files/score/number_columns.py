"""The columns that are no poker rank: points, cribbage and equity, and the rows they refuse."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from handscore.batch import cribbage
from handscore.batch.checks import bad_rows
from handscore.batch.hands import Hands
from handscore.batch.points import count_many
from handscore.combinatorics.arrays import Floats
from handscore.errors import InputError, cause_of, keyword
from handscore.files.options import ScoreOptions
from handscore.files.run_log import RunLog
from handscore.files.score.row_checks import Refusals, refused_by
from handscore.kernels.evaluate.cribbage import REFUSED
from handscore.poker.game import Game
from handscore.wording import counted

ONE_DECK = Game()
CRIBBAGE_HAND = 4


class NumberColumns:
    """`makers` has the function that makes each of these columns."""

    def __init__(self, options: ScoreOptions, log: RunLog, *, has_board: bool) -> None:
        self.makers = {"points": self._points, "cribbage": self._cribbage, "equity": self._equity}
        self._options = options
        self._has_board = has_board
        self._equity_game = options.game
        # Plain poker does not say what is still to be dealt, so its equity is that of hold'em.
        if options.game.hole is None and "equity" in options.columns:
            self._equity_game = replace(options.game, hole=2, board=5, name="holdem")
            log.note("Equity is that of hold'em. For another game, add " + keyword("game") + ".")

    def refusals(self, hands: Hands) -> Iterator[Refusals]:
        """The rows that the game allows, but one of the chosen columns does not."""
        if "cribbage" in self._options.columns:
            shows = self._shows(hands)
            points = cribbage.points_or_refusals(shows.holes, shows.boards, crib=False)
            yield Refusals(np.flatnonzero(points == REFUSED), shows, cribbage.fault)
        if self._equity_game is not self._options.game:
            hint = " For the equity of another game, add " + keyword("game") + "."
            yield refused_by(self._equity_game, hands, hint)

    def _points(self, hands: Hands) -> pl.Series:
        def points(some: Hands) -> NDArray[Any]:
            return count_many(some.cards, threads=self._options.threads)

        return _where_present(self._of_one_deck(hands), points, pl.Int32())

    def _cribbage(self, hands: Hands) -> pl.Series:
        def points(some: Hands) -> NDArray[Any]:
            return cribbage.cribbage_many(some.holes, some.boards, threads=self._options.threads)

        return _where_present(self._shows(hands), points, pl.Int32())

    def _equity(self, hands: Hands) -> pl.Series:
        from handscore.odds.many import equity_many  # Slow to import, and seldom needed.

        options = self._options

        def shares(some: Hands) -> Floats:
            return equity_many(
                some.holes,
                some.boards,
                game=self._equity_game,
                opponents=options.opponents,
                trials=options.trials,
                seed=options.seed,
                threads=options.threads,
            )

        try:
            return _where_present(hands, shares, pl.Float64())
        except InputError as error:  # The rows are sound, so the options ask too much.
            against = counted(options.opponents, "opponent")
            message = f"There is no equity against {against}. " + cause_of(error)
            raise InputError(message, option=error.option or "opponents") from None

    def _of_one_deck(self, hands: Hands) -> Hands:
        """Without the hands that hold a joker or a card twice, which have no count."""
        game = self._options.game
        if game.decks == 1 and not game.jokers:
            return hands
        return hands.without(bad_rows(ONE_DECK, hands.cards))

    def _shows(self, hands: Hands) -> Hands:
        """The board is the starter. Without one, the fifth card is."""
        hands = self._of_one_deck(hands)
        return hands if self._has_board else hands.dealt(CRIBBAGE_HAND)


def _where_present(
    hands: Hands, score: Callable[[Hands], NDArray[Any]], kind: pl.DataType
) -> pl.Series:
    """A number for each row that has a hand, and null for the others."""
    rows = hands.present
    if len(rows) == len(hands) > 0:
        return pl.Series(score(hands)).cast(kind)
    column = pl.Series(dtype=kind).extend_constant(None, len(hands))
    if len(rows):
        column.scatter(rows, pl.Series(score(hands[rows])).cast(kind))
    return column
