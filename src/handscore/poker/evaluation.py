"""One hand, evaluated and described."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import total_ordering
from typing import Any

from handscore.cards import Card, HandLike, parse_cards, spell
from handscore.cards.plain_data import attributes
from handscore.poker.best_five import Play, best_play, class_of_play
from handscore.poker.checks import BOARD, HAND, check_deck, check_hole, read_board
from handscore.poker.descriptions import describe, half_names
from handscore.poker.game import Game, as_game
from handscore.poker.hand_classes import HandClass, HandOrder, Key
from handscore.poker.ranking import Ranking
from handscore.wording import listing, sentence


@total_ordering
@dataclass(frozen=True, eq=False, kw_only=True)
class Evaluation:
    """A poker hand, as `evaluate` describes it.

    Evaluations can be compared. The better hand is the greater, in low games too, and hands that
    tie are equal. Ordering two hands from different rankings raises `TypeError`.

    Attributes:
        category: The category, such as `"full house"`.
        description: The hand in words, such as `"full house, tens full of sevens"`.
        cards: The cards that play, in the order in which they are compared.
        strength: An integer that is higher for the better hand, and the same in every release. It
            is 0 if the hand is too short or does not qualify.
        wilds: For each wild card that plays, that card and the card that it became.
        low: In a split game, the low hand if it qualifies, and otherwise None. The comparison
            operators ignore it.
    """

    category: str
    description: str
    cards: tuple[Card, ...]
    strength: int
    wilds: tuple[tuple[Card, Card], ...] = ()
    low: "Evaluation | None" = None
    _hand_class: HandClass = field(repr=False)
    _key: Key = field(repr=False)
    _ranking: Ranking = field(repr=False)
    _missed: str = field(default="", repr=False)  # Shown when the low does not qualify.
    _decks: int = field(default=1, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The evaluation as plain data: what `handscore rank --json` writes."""
        return hand_data(self) | {"decks": self._decks}

    def __setstate__(self, state: dict[str, Any]) -> None:
        renamed = {"_worth": "_hand_class"}  # As format 1 of pickles has it.
        vars(self).update({renamed.get(name, name): value for name, value in state.items()})

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Evaluation):
            return NotImplemented
        return self._key == other._key and self._ranking == other._ranking

    def __lt__(self, other: "Evaluation") -> bool:
        if not isinstance(other, Evaluation):
            return NotImplemented
        if self._ranking != other._ranking:
            raise TypeError("Hands judged by different rankings have no order.")
        return self._key < other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __str__(self) -> str:
        text = f"{sentence(self.description)}: {spell(self.cards)}"
        if self.wilds:
            text += f", with {listing([f'{wild} as {face}' for wild, face in self.wilds])}"
        other_half = self.low or self._missed
        return f"{text}. {other_half}" if other_half else text


def hand_data(hand: Evaluation) -> dict[str, Any]:
    """An evaluation as plain data, without `decks`, which belongs to the whole deal."""
    return attributes(hand, "category", "description", "cards", "strength") | {
        "wilds": [{"card": str(wild), "as": str(face)} for wild, face in hand.wilds],
        "low": None if hand.low is None else hand_data(hand.low),
    }


def evaluate(hand: HandLike, board: HandLike = (), *, game: str | Game = "poker") -> Evaluation:
    """Find the best poker hand that some cards make, and describe it.

    Args:
        hand: The player's own cards.
        board: The community cards. The board may be unfinished.
        game: A game, or its name.

    Returns:
        The hand's category, description and strength, and the cards that play.

    Raises:
        InputError: If the game could not have dealt these cards.

    Examples:
        >>> print(evaluate("Td Tc", "Th 7c 7d 2s 3s"))
        Full house, tens full of sevens: Td Tc Th 7c 7d
    """
    game = as_game(game)
    hole, shared = parse_cards(hand), read_board(game, board)
    check_hole(game, hole)
    check_deck(game, {HAND: hole, BOARD: shared})
    return evaluate_checked(game, hole, shared)


def evaluate_checked(game: Game, hole: Sequence[Card], board: Sequence[Card]) -> Evaluation:
    """`evaluate`, for cards that are checked already."""
    first, *others = (_evaluate_by(order, game, hole, board) for order in game.orders)
    if not others:
        return first
    if others[0]._key:
        return replace(first, low=others[0])
    return replace(first, _missed=no_low(game))


def no_low(game: Game) -> str:
    """The text for a hand that does not qualify for the second half of a split game: "No low"."""
    return f"No {half_names(*game.rankings)[1]}"


def describe_in(order: HandOrder, hand_class: HandClass) -> str:
    """A hand's description, which says so if it does not qualify."""
    description = describe(hand_class, order.ranking)
    if order.qualifies(hand_class):
        return description
    return "no low" if order.ranking.low else f"{description}, not enough to qualify"


def _evaluate_by(
    order: HandOrder, game: Game, hole: Sequence[Card], board: Sequence[Card]
) -> Evaluation:
    ranking = order.ranking
    play = best_play(game, order, hole, board)
    hand_class = class_of_play(order, play)
    play = _arranged(order, play, hand_class)
    key = order.standing(hand_class)
    available = (game.must_play or len(hole)) + len(board)
    return Evaluation(
        category=hand_class.category,
        description=describe_in(order, hand_class),
        cards=tuple(card for card, _ in play),
        strength=order.strengths[hand_class] if key and available >= ranking.size else 0,
        wilds=tuple(pair for pair in play if pair[0] in game.wild_cards),
        _hand_class=hand_class,
        _key=key,
        _ranking=ranking,
        _decks=game.decks,
    )


def _arranged(order: HandOrder, play: Play, hand_class: HandClass) -> Play:
    """The cards in the order of the ranks that they play as."""

    def place(pair: tuple[Card, Card]) -> int:
        rank = order.rank_of[pair[1]]
        return hand_class.ranks.index(
            rank if rank in hand_class.ranks else 1
        )  # An ace that ends a straight.

    return sorted(play, key=place)
