"""One deal of a file, and the call of who won it."""

from collections.abc import Sequence
from typing import NamedTuple

from handscore.cards import Card
from handscore.poker.comparison import Comparison, compare
from handscore.poker.game import Game


class Dealt(NamedTuple):
    """The cards of a line, which are not yet checked against the deck."""

    line: int
    hands: Sequence[Sequence[Card]]
    board: Sequence[Card]
    game: Game
    repeats: bool

    def compared(self) -> Comparison:
        return compare(self.hands, self.board, game=self.game)


class Named(NamedTuple):
    """As much of an `Evaluation` as it takes to announce a hand."""

    category: str
    description: str
    low: "Named | None" = None


class Call(NamedTuple):
    """A `Comparison` from the kernels. Its reason is slow to find, and waits until asked for."""

    winners: tuple[int, ...]
    low_winners: tuple[int, ...]
    evaluations: tuple[Named, ...]
    dealt: Dealt

    @property
    def reason(self) -> str:
        return self.dealt.compared().reason
