"""The class of each of many hands, short ones too. All that is said of a hand follows from it."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl

from handscore.batch.strengths import evaluate_many
from handscore.cards import DECK, JOKER, NO_CARD, parse_cards
from handscore.files.cells import Hands, trimmed
from handscore.files.table import Rows
from handscore.poker.evaluation import describe_in
from handscore.poker.game import Game
from handscore.poker.order import Order, Worth
from handscore.poker.ranker import best_play, worth_of

_KEY_DIGITS, _KEY_BASE = 7, 32


class Classes:
    """Numbers the classes of hand in one of a game's rankings. 0 is no hand.

    Complete hands come first, from the kernels, whether or not they qualify. The classes of
    short hands are added as they are met.
    """

    def __init__(self, game: Game, order: Order) -> None:
        self.order = order
        self.game = replace(game, ranking=replace(order.ranking, qualifier=None), split=None)
        self.worths = list(self.game.orders[0].strengths)
        self._complete = len(self.worths)
        self._short: dict[tuple[bytes, bytes], int] = {}
        self._numbers: dict[Worth, int] = {}
        self._columns: dict[str, pl.Series] = {}

    def of(self, hands: Hands) -> Rows:
        numbers = evaluate_many(hands.holes, hands.boards, game=self.game).astype(np.intp)
        if not numbers.all():
            short = hands.present[numbers[hands.present] == 0]
            if short.size:
                numbers[short] = self._of_short(hands[short])
        return numbers

    def _of_short(self, hands: Hands) -> Rows:
        """Suits mean nothing in a short hand, so one row stands for all with the same ranks."""
        faces = _faces(self.game)
        holes, boards = (np.sort(faces[trimmed(c)], axis=1) for c in (hands.holes, hands.boards))
        digits = np.hstack([holes, boards]).astype(np.uint64)
        powers = np.uint64(faces.max() + 1) ** np.arange(digits.shape[1], dtype=np.uint64)
        keys = pl.Series(digits @ powers)
        firsts = keys.arg_unique()
        numbers = []
        for row in firsts:
            key = (holes[row].tobytes().lstrip(b"\0"), boards[row].tobytes().lstrip(b"\0"))
            if key not in self._short:
                cards = (parse_cards(codes[row].tolist()) for codes in (hands.holes, hands.boards))
                worth = worth_of(self.order, best_play(self.game, self.order, *cards))
                self._short[key] = self._number(worth)
            numbers.append(self._short[key])
        return keys.replace_strict(keys.gather(firsts), numbers).to_numpy().astype(np.intp)

    def _number(self, worth: Worth) -> int:
        if worth not in self._numbers:
            self.worths.append(worth)
            self._numbers[worth] = len(self.worths)
        return self._numbers[worth]

    def category(self) -> pl.Series:
        return self._column("category", pl.String(), lambda _, worth: worth.category)

    def description(self) -> pl.Series:
        return self._column("description", pl.String(), lambda _, w: describe_in(self.order, w))

    def strength(self) -> pl.Series:
        strengths, complete = self.order.strengths, self._complete
        return self._column(
            "strength", pl.Int32(), lambda at, w: strengths.get(w, 0) if at < complete else 0
        )

    def key(self) -> pl.Series:
        """A number that is greater for the better hand, short or not. 0 does not qualify."""
        return self._column("key", pl.Int64(), lambda _, worth: self._key(worth))

    def _key(self, worth: Worth) -> int:
        key = self.order.standing(worth)
        digits = enumerate((part + _KEY_BASE // 2 for part in key), 1)
        return sum(digit * int(_KEY_BASE ** (_KEY_DIGITS - place)) for place, digit in digits)

    def _column(self, name: str, kind: pl.DataType, say: Callable[[int, Worth], Any]) -> pl.Series:
        """What is said of each class, by its number."""
        shared = _complete_columns(self.order)
        if name not in shared:
            said = map(say, range(self._complete), self.worths)
            shared[name] = pl.Series(name, [None, *said], kind)
        column = self._columns.setdefault(name, shared[name])
        if new := range(len(column) - 1, len(self.worths)):
            added = pl.Series([say(at, self.worths[at]) for at in new], dtype=kind)
            column = self._columns[name] = pl.concat([column, added], rechunk=True)
        return column


@lru_cache(maxsize=16)
def _complete_columns(order: Order) -> dict[str, pl.Series]:
    """What is said of the complete classes is kept, since a folder may hold many small files."""
    return {}


@lru_cache(maxsize=16)
def _faces(game: Game) -> np.ndarray[Any, np.dtype[np.uint8]]:
    """A small number for all the cards that are alike in a short hand. No card is 0."""
    faces = np.zeros(NO_CARD + 1, np.uint8)
    faces[: len(DECK)] = [card + 3 if game.ranking.is_badugi else card.rank + 1 for card in DECK]
    faces[list(game.wild_cards)] = 1
    faces[JOKER] = 2
    return faces
