"""The columns `made` and `draws`, and the rows they refuse."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from handscore.batch.hands import Hands
from handscore.batch.labels import classify_many
from handscore.combinatorics.grouping import held
from handscore.errors import InputError, keyword
from handscore.files.options import ScoreOptions
from handscore.files.run_log import RunLog
from handscore.files.score.row_checks import Refusals, refused_by
from handscore.kernels.evaluate.labels import NO_LABEL
from handscore.poker.labels import DRAWS, MADE_HANDS
from handscore.poker.labels.rules import FLOP

# The text for each value of `classify_many`. Every byte is a set of draws, so null comes after.
_NO_DRAWS = 1 << len(DRAWS)
_MADE = pl.Series("made", MADE_HANDS).extend_constant(None, NO_LABEL + 1 - len(MADE_HANDS))
_DRAWS = pl.Series(
    "draws",
    [", ".join(d for i, d in enumerate(DRAWS) if bits >> i & 1) for bits in range(_NO_DRAWS)],
).extend_constant(None, 1)


class LabelColumns:
    """Labels the rows that have a flop. The others get null."""

    def __init__(self, options: ScoreOptions, log: RunLog, *, has_board: bool) -> None:
        self._options = options
        self._game = options.game_of_labels
        self._has_board = has_board
        self._has_hands = False
        if self._game != options.game:
            if not has_board:
                raise self._no_board()
            log.note("Labels are those of hold'em. For another game, add " + keyword("game") + ".")

    def refusals(self, hands: Hands) -> Iterator[Refusals]:
        """The rows that plain poker allows, but hold'em does not."""
        if self._game != self._options.game:
            hint = " For the labels of another game, add " + keyword("game") + "."
            yield refused_by(self._game, _with_flops(hands), hint)

    def of(self, hands: Hands) -> dict[str, pl.Series]:
        self._has_hands |= hands.holes.size > 0
        self._has_board |= hands.boards.size > 0
        some = _with_flops(hands)
        found = classify_many(
            some.holes, some.boards, game=self._game, threads=self._options.threads
        )
        draws = np.where(found.made == NO_LABEL, np.uint16(_NO_DRAWS), found.draws)
        return {"made": _MADE.gather(found.made), "draws": _DRAWS.gather(draws)}

    def finish(self) -> None:
        """Any row may hold a board after its hand, so only the last shows that none does."""
        if self._has_hands and not self._has_board:
            raise self._no_board()

    def _no_board(self) -> InputError:
        advice = "Name its column with " + keyword("board") + "."
        if self._game != self._options.game:
            advice += " If each row has a hand and then its board, add " + keyword("game") + "."
        return InputError(
            "The columns made and draws need a board, and I found none. " + advice, option="board"
        )


def _with_flops(hands: Hands) -> Hands:
    """The same rows, emptied where the board is too short for a label."""
    return hands.without(np.flatnonzero(held(hands.boards) < FLOP))
