"""Comparing the hands of one deal."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from handscore.cards import Card, HandLike
from handscore.cards.parse import each_hand
from handscore.cards.plain_data import attributes
from handscore.errors import InputError, Place
from handscore.poker.checks import (
    BOARD,
    Cards,
    check_deck,
    player_place,
    read_board,
    read_hole,
)
from handscore.poker.descriptions import half_names
from handscore.poker.evaluation import Evaluation, evaluate_checked, hand_data
from handscore.poker.game import Game, as_game
from handscore.poker.reasons import reason
from handscore.poker.winners import winners_of


@dataclass(frozen=True)
class Comparison:
    """Who wins among several hands, and why.

    Attributes:
        winners: The positions of the best hands, from 0.
        low_winners: The same for the low half of a split game. It is empty if there is no low.
        evaluations: One `Evaluation` per hand.
        reason: A sentence or two, for each half in a split game. It numbers the hands from 1.
    """

    winners: tuple[int, ...]
    low_winners: tuple[int, ...]
    evaluations: tuple[Evaluation, ...]
    reason: str

    def to_dict(self) -> dict[str, Any]:
        """The comparison as plain data: what `handscore best --json` writes."""
        return attributes(self, "winners", "low_winners", "reason") | {
            "evaluations": [hand_data(hand) for hand in self.evaluations],
            "decks": self.evaluations[0]._decks,
        }

    def __str__(self) -> str:
        lines = [
            f"{place + 1}  {evaluation}  {self.outcome(place)}".rstrip()
            for place, evaluation in enumerate(self.evaluations)
        ]
        return "\n".join([*lines, self.reason])

    def outcome(self, place: int) -> str:
        """The result for one hand, such as `"wins"` or `"ties low"`, or `""` if it loses.

        Args:
            place: The hand's position, from 0.
        """
        names = ("", "")
        if self.low_winners and (low := self.evaluations[self.low_winners[0]].low):
            names = half_names(self.evaluations[0]._ranking, low._ranking)
        return ", ".join(
            f"{'wins' if len(best) == 1 else 'ties'} {half}".rstrip()
            for half, best in zip(names, (self.winners, self.low_winners), strict=True)
            if place in best
        )


def compare(
    hands: Iterable[HandLike], board: HandLike = (), *, game: str | Game = "poker"
) -> Comparison:
    """Find the winners among hands from one deal, and explain the result.

    Args:
        hands: Each player's own cards.
        board: The community cards. The board may be unfinished.
        game: A game, or its name.

    Returns:
        The winners, each hand's evaluation, and the reason.

    Raises:
        InputError: If the game could not have dealt these cards together.

    Examples:
        >>> compare(["Ah Qd", "As Jc"], "Ad 9s 7h 4c 2d").reason
        'Both have a pair of aces. The queen kicker beats the jack.'
    """
    game = as_game(game)
    shared = read_board(game, board)
    holes: dict[Place, Cards] = {}
    deck_size = sum(game.copies.values())
    for number, hand in enumerate(each_hand(hands), 1):
        place = player_place("hand", number)
        with place:
            holes[place] = read_hole(game, hand)
        if number > deck_size:  # Some card must be repeated by now, and the check below names it.
            break
    if not holes:
        raise InputError("There are no hands to compare. Give at least one.")
    check_deck(game, {**holes, BOARD: shared})
    evaluations = tuple(evaluate_checked(game, hole, shared) for hole in holes.values())
    named = {place.name: hole for place, hole in holes.items()}
    return compare_evaluated(game, named, shared, evaluations)


def compare_evaluated(
    game: Game,
    holes: Mapping[str, Sequence[Card]],
    board: Sequence[Card],
    evaluations: tuple[Evaluation, ...],
) -> Comparison:
    """`compare`, for hands that are evaluated. The reason calls each by its key, as "seat 3"."""
    winners, low_winners = winners_of(
        [hand._key for hand in evaluations],
        [hand.low._key if hand.low else () for hand in evaluations],
    )
    return Comparison(winners, low_winners, evaluations, reason(game, holes, board, evaluations))
