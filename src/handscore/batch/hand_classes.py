"""The hand classes of many hands, including short ones. Categories and descriptions follow."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from handscore.batch.hands import Hands, trimmed
from handscore.batch.strengths import evaluate_many
from handscore.cards import DECK, JOKER, NO_CARD, parse_cards
from handscore.combinatorics.arrays import Bytes, Indices, Integers
from handscore.poker.best_five import best_class
from handscore.poker.game import Game
from handscore.poker.hand_classes import HandClass, HandOrder

# A key has a category and five ranks, and room for one more. Each lies between -16 and 16.
_KEY_DIGITS, _KEY_BASE = 7, 32


class ClassNumbers:
    """Numbers the hand classes of one of a game's rankings, from 1. An empty hand gets 0.

    The classes of complete hands come first, whether or not they qualify, and the kernels find
    them. Those of short hands are added on first sight, so each thread needs its own instance.
    """

    def __init__(self, game: Game, order: HandOrder) -> None:
        self.order = order
        self.game = _without_qualifier(game, order)
        self.classes = list(self.game.orders[0].strengths)
        self.whole = len(self.classes)
        self._by_faces: dict[tuple[bytes, bytes], int] = {}
        self._short_numbers: dict[HandClass, int] = {}
        self._standings = _whole_standings(order, self.game.orders[0])

    def of(self, hands: Hands, threads: int | None = None) -> Indices:
        """The number of each hand's class."""
        found = evaluate_many(hands.holes, hands.boards, game=self.game, threads=threads)
        numbers = found.astype(np.intp)
        if not found.all():
            short = hands.present[numbers[hands.present] == 0]
            if short.size:
                numbers[short] = self._of_short(hands[short])
        return numbers

    def standings(self) -> Integers:
        """By class number: greater for the better hand, and 0 if it does not qualify."""
        if new := self.classes[len(self._standings) - 1 :]:
            added = [_standing(self.order, hand_class) for hand_class in new]
            self._standings = np.append(self._standings, added)
        return self._standings

    def _of_short(self, hands: Hands) -> Indices:
        """A short hand makes no flush, so one row is ranked for all with the same faces."""
        faces = _faces(self.game)
        holes, boards = (np.sort(faces[trimmed(c)], axis=1) for c in (hands.holes, hands.boards))
        digits = np.hstack([holes, boards]).astype(np.uint64)
        powers = np.uint64(faces.max() + 1) ** np.arange(digits.shape[1], dtype=np.uint64)
        different, kinds = np.unique(digits @ powers, return_inverse=True)
        examples = np.empty(len(different), np.intp)
        examples[kinds] = np.arange(len(kinds))
        numbers = []
        for row in examples.tolist():
            key = (holes[row].tobytes().lstrip(b"\0"), boards[row].tobytes().lstrip(b"\0"))
            if key not in self._by_faces:
                cards = (parse_cards(codes[row].tolist()) for codes in (hands.holes, hands.boards))
                self._by_faces[key] = self._number(best_class(self.game, self.order, *cards))
            numbers.append(self._by_faces[key])
        return np.array(numbers, np.intp)[kinds]

    def _number(self, hand_class: HandClass) -> int:
        if hand_class not in self._short_numbers:
            self.classes.append(hand_class)
            self._short_numbers[hand_class] = len(self.classes)
        return self._short_numbers[hand_class]


def _without_qualifier(game: Game, order: HandOrder) -> Game:
    return replace(game, ranking=replace(order.ranking, qualifier=None), split=None)


@lru_cache(maxsize=16)
def _whole_standings(order: HandOrder, unqualified: HandOrder) -> Integers:
    return np.array([0, *(_standing(order, each) for each in unqualified.strengths)], np.int64)


def _standing(order: HandOrder, hand_class: HandClass) -> int:
    """`HandOrder.standing`, with its parts as the digits of one number."""
    digits = [part + _KEY_BASE // 2 for part in order.standing(hand_class)]
    number = 0
    for digit in digits + [0] * (_KEY_DIGITS - len(digits)):
        number = number * _KEY_BASE + digit
    return number


@lru_cache(maxsize=16)
def _faces(game: Game) -> Bytes:
    """By card code, a number shared by cards that are equivalent in a short hand. Padding is 0."""
    faces = np.zeros(NO_CARD + 1, np.uint8)
    faces[: len(DECK)] = [card + 3 if game.ranking.is_badugi else card.rank + 1 for card in DECK]
    faces[list(game.wild_cards)] = 1
    faces[JOKER] = 2
    return faces
