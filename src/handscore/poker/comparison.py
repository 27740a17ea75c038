"""Several hands, side by side."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from handscore.cards import Card, HandLike, InputError, parse_cards
from handscore.cards.errors import within
from handscore.cards.parse import each_hand
from handscore.poker.deal import check_deck, check_hole
from handscore.poker.evaluation import Evaluation, judge, read_board
from handscore.poker.game import Game
from handscore.poker.games import as_game
from handscore.poker.reasons import best_of, reason
from handscore.poker.words import half_names


@dataclass(frozen=True)
class Comparison:
    """Who wins, by position from 0, and why. Only a split game has `low_winners`."""

    winners: tuple[int, ...]
    low_winners: tuple[int, ...]
    evaluations: tuple[Evaluation, ...]
    reason: str

    def __str__(self) -> str:
        lines = [
            f"{place + 1}  {evaluation}  {self.outcome(place)}".rstrip()
            for place, evaluation in enumerate(self.evaluations)
        ]
        return "\n".join([*lines, self.reason])

    def outcome(self, place: int) -> str:
        """What the hand at a position gets: "wins", "ties low", or "" for nothing."""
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
    """The winners among hands that share a board and a deck.

    >>> compare(["Ah Qd", "As Jc"], "Ad 9s 7h 4c 2d").reason
    'Both have a pair of aces. The queen kicker beats the jack.'
    """
    game = as_game(game)
    shared = read_board(game, board)
    holes: dict[str, Sequence[Card]] = {}
    deck = sum(game.copies.values())
    for number, hand in enumerate(each_hand(hands), 1):
        with within(f"Hand {number}"):
            holes[f"hand {number}"] = hole = parse_cards(hand)
            check_hole(game, hole)
        if number > deck:  # Some card must be repeated by now, and the check below names it.
            break
    if not holes:
        raise InputError("There are no hands to compare. Give at least one.")
    check_deck(game, {**holes, "the board": shared})
    return contest(game, holes, shared)


def contest(game: Game, holes: Mapping[str, Sequence[Card]], board: Sequence[Card]) -> Comparison:
    """`compare`, for checked cards. The reason calls each hand by its key, such as "seat 3"."""
    return verdict(game, holes, board, tuple(judge(game, hole, board) for hole in holes.values()))


def verdict(
    game: Game,
    holes: Mapping[str, Sequence[Card]],
    board: Sequence[Card],
    evaluations: tuple[Evaluation, ...],
) -> Comparison:
    """`contest`, for hands that are judged already."""
    return Comparison(
        winners=best_of(evaluations),
        low_winners=best_of([evaluation.low for evaluation in evaluations]),
        evaluations=evaluations,
        reason=reason(game, holes, board, evaluations),
    )
