"""The cards that play in many hands: the same cards as `evaluate` picks, in the same order.

Each hand's class is already known, and says which ranks play. What remains is to pick, for each
of those ranks, the first card that can play as it.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray

from handscore.batch.hand_classes import ClassNumbers
from handscore.batch.hands import Hands
from handscore.cards import DECK, JOKER, NO_CARD, parse_cards, suit_index
from handscore.cards.codes import ACE
from handscore.cards.spellings import SUIT_LETTERS
from handscore.combinatorics.arrays import Bytes, Indices
from handscore.combinatorics.grouping import held, rows_by_shape
from handscore.poker.best_five import SUITS
from handscore.poker.evaluation import evaluate_checked
from handscore.poker.game import Game
from handscore.poker.ranking import FLUSH, STRAIGHT, STRAIGHT_FLUSH

_NATURAL, _BUG, _WILD = 3000, 2000, 1  # Priorities when picking. A hand has under 2,000 cards.


class BestFive:
    """Finds the cards that play by one of a game's rankings."""

    def __init__(self, numbering: ClassNumbers) -> None:
        self.numbering, self.game = numbering, numbering.game
        self.size = self.game.ranking.size
        self.chooses = bool(self.game.must_play or self.game.ranking.low)
        if self.chooses:
            one_hand = replace(self.game, hole=self.size, board=0, must_play=None, stud=True)
            self._one_hand = ClassNumbers(one_hand, one_hand.orders[0])
        self._wanted = np.zeros((1, self.size), np.uint8)
        self._categories = np.array([""])

    def of(self, hands: Hands, numbers: Indices) -> Bytes:
        """The cards that play in each hand, given the number of its class."""
        play = np.full((len(hands), self.size), NO_CARD, np.uint8)
        if (rows := np.flatnonzero(numbers)).size:
            play[rows] = self._play(hands[rows], numbers[rows])
        return play

    def _play(self, hands: Hands, numbers: Indices) -> Bytes:
        self._learn_classes()
        cards = self._chosen(hands, numbers) if self.chooses else hands.cards
        wanted = self._wanted[numbers]
        suited = np.isin(self._categories, [FLUSH, STRAIGHT_FLUSH])[numbers]
        in_a_row = suited | (self._categories == STRAIGHT)[numbers]
        play, _ = _take(self.game, cards, wanted, in_a_row)
        rows = np.flatnonzero(suited)
        for suit in map(SUIT_LETTERS.index, SUITS):
            taken, found = _take(self.game, cards[rows], wanted[rows], in_a_row[rows], suit)
            play[rows[found]], rows = taken[found], rows[~found]
        if self.game.ranking.is_badugi:
            self._mend_badugis(cards, play)
        return play

    def _learn_classes(self) -> None:
        if new := self.numbering.classes[len(self._wanted) - 1 :]:
            ranks = [
                [1 if r == ACE else r for r in hand_class.ranks] + [0] * self.size
                for hand_class in new
            ]
            wanted = np.array([row[: self.size] for row in ranks], np.uint8)
            self._wanted = np.vstack([self._wanted, wanted])
            self._categories = np.append(
                self._categories, [hand_class.category for hand_class in new]
            )

    def _chosen(self, hands: Hands, numbers: Indices) -> Bytes:
        """The first choice of cards that is as good as the whole hand."""
        chosen = np.full((len(hands), self.size), NO_CARD, np.uint8)
        places = {hand_class: number for number, hand_class in enumerate(self.numbering.classes, 1)}
        own, shared = held(hands.holes), held(hands.boards)
        for rows in rows_by_shape(own, shared):
            for choice in self._choices(own[rows[0]], shared[rows[0]]):
                cards = hands.cards.take(rows, axis=0).take(choice, axis=1)
                tried = self._one_hand.of(Hands(cards, cards[:, :0]))
                if len(choice) < self.size:  # Short classes are numbered on first sight.
                    tried = np.array([0, *(places.get(w, 0) for w in self._one_hand.classes)])[
                        tried
                    ]
                found = tried == numbers[rows]
                chosen[rows[found], : len(choice)], rows = cards[found], rows[~found]
                if not rows.size:
                    break
        return chosen

    def _choices(self, own: int, shared: int) -> Iterator[tuple[int, ...]]:
        if not (must_play := self.game.must_play):
            return combinations(range(own + shared), min(own + shared, self.size))
        board = combinations(range(own, own + shared), min(shared, self.size - must_play))
        return (hole + rest for hole, rest in product(combinations(range(own), must_play), board))

    def _mend_badugis(self, cards: Bytes, play: Bytes) -> None:
        """The first cards of the right ranks may share a suit. The plain ranker redoes those."""
        suits = np.sort(
            np.where(play == NO_CARD, -1 - np.arange(self.size), suit_index(play)), axis=1
        )
        wild = np.isin(cards, list(self.game.wild_cards)).any(axis=1)
        rows = np.flatnonzero(wild | (suits[:, 1:] == suits[:, :-1]).any(axis=1))
        for row in rows:
            best = evaluate_checked(self._one_hand.game, parse_cards(cards[row].tolist()), ()).cards
            play[row, : len(best)] = best


def _take(
    game: Game, cards: Bytes, wanted: Bytes, in_a_row: NDArray[np.bool], suit: int | None = None
) -> tuple[Bytes, NDArray[np.bool]]:
    """A card for each rank that is wanted, of one suit if given, and whether all were found."""
    rank_of, spare_of = np.full(NO_CARD + 1, -1, np.int8), np.zeros(NO_CARD + 1, np.int16)
    for card in set(DECK) - game.wild_cards:
        rank_of[card] = card.low_rank if suit in (None, suit_index(card)) else -1
    spare_of[list(game.wild_cards)] = _WILD
    if game.bug and not game.ranking.low:
        spare_of[JOKER] = _BUG
    ranks, spares = rank_of[cards], spare_of[cards]
    if game.ranking.low:  # The first wild card is the lowest, and so is taken last.
        spares *= np.arange(1, cards.shape[1] + 1, dtype=np.int16)
    rows, found = np.arange(len(cards)), np.ones(len(cards), bool)
    play = np.full(wanted.shape, NO_CARD, np.uint8)
    for slot, rank in enumerate(wanted.T):
        fits = spares
        if game.bug:
            fits = np.where((fits == _BUG) & ~(in_a_row | (rank == 1))[:, None], 0, fits)
        if suit is not None and slot:  # In a flush, a wild card never duplicates a rank.
            fits = fits * (rank != wanted[:, slot - 1])[:, None]
        fits = np.where(ranks == rank[:, None], _NATURAL, fits)
        first = fits.argmax(axis=1)
        found &= fits[rows, first] > 0
        play[:, slot] = np.where(rank > 0, cards[rows, first], NO_CARD)
        ranks[rows, first], spares[rows, first] = -1, 0
    return play, found
