"""One hand, judged and described."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import total_ordering

from handscore.cards import Card, HandLike, parse_cards, spell
from handscore.cards.errors import within
from handscore.poker.deal import check_board, check_deck, check_hole
from handscore.poker.game import Game
from handscore.poker.games import as_game
from handscore.poker.order import Key, Order, Worth
from handscore.poker.ranker import Play, best_play, worth_of
from handscore.poker.ranking import Ranking
from handscore.poker.words import describe, half_names, listing, sentence


@total_ordering
@dataclass(frozen=True, eq=False, kw_only=True)
class Evaluation:
    """What a hand is. The better hand is the greater, in low games too, and ties are equal.

    category: such as "full house".
    description: such as "full house, tens full of sevens".
    cards: those that play, in the order in which they are compared.
    strength: 0 if the hand is too short or does not qualify.
    wilds: each wild card that plays, with the card that it became.
    low: the other half in a split game, if it qualifies. Comparisons leave it out.
    """

    category: str
    description: str
    cards: tuple[Card, ...]
    strength: int
    wilds: tuple[tuple[Card, Card], ...] = ()
    low: "Evaluation | None" = None
    _worth: Worth = field(repr=False)
    _key: Key = field(repr=False)
    _ranking: Ranking = field(repr=False)
    _missed: str = field(default="", repr=False)  # What to say of a half that does not qualify.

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


def evaluate(hand: HandLike, board: HandLike = (), *, game: str | Game = "poker") -> Evaluation:
    """The best that a hand makes with the board.

    >>> print(evaluate("Td Tc", "Th 7c 7d 2s 3s"))
    Full house, tens full of sevens: Td Tc Th 7c 7d
    """
    game = as_game(game)
    hole, shared = parse_cards(hand), read_board(game, board)
    check_hole(game, hole)
    check_deck(game, {"the hand": hole, "the board": shared})
    return judge(game, hole, shared)


def read_board(game: Game, board: HandLike | None) -> tuple[Card, ...]:
    with within("The board"):
        cards = () if board is None else parse_cards(board)
    check_board(game, cards)
    return cards


def read_dead(dead: HandLike) -> tuple[Card, ...]:
    with within("The dead cards"):
        return parse_cards(dead)


def judge(game: Game, hole: Sequence[Card], board: Sequence[Card]) -> Evaluation:
    """`evaluate`, for cards that are checked already."""
    first, *others = (_judge_by(order, game, hole, board) for order in game.orders)
    if not others:
        return first
    if others[0]._key:
        return replace(first, low=others[0])
    return replace(first, _missed=no_low(game))


def no_low(game: Game) -> str:
    """What stands for the second half of a split game, for a hand that does not qualify."""
    return f"No {half_names(*game.rankings)[1]}"


def describe_in(order: Order, worth: Worth) -> str:
    """A hand's description, which says so if it does not qualify."""
    description = describe(worth, order.ranking)
    if order.qualifies(worth):
        return description
    return "no low" if order.ranking.low else f"{description}, not enough to qualify"


def _judge_by(order: Order, game: Game, hole: Sequence[Card], board: Sequence[Card]) -> Evaluation:
    ranking = order.ranking
    play = best_play(game, order, hole, board)
    worth = worth_of(order, play)
    play = _arranged(order, play, worth)
    key = order.standing(worth)
    available = (game.must_play or len(hole)) + len(board)
    return Evaluation(
        category=worth.category,
        description=describe_in(order, worth),
        cards=tuple(card for card, _ in play),
        strength=order.strengths[worth] if key and available >= ranking.size else 0,
        wilds=tuple(pair for pair in play if pair[0] in game.wild_cards),
        _worth=worth,
        _key=key,
        _ranking=ranking,
    )


def _arranged(order: Order, play: Play, worth: Worth) -> Play:
    """The cards in the order of the ranks that they play as."""

    def place(pair: tuple[Card, Card]) -> int:
        rank = order.rank_of[pair[1]]
        return worth.ranks.index(rank if rank in worth.ranks else 1)  # An ace that ends a straight.

    return sorted(play, key=place)
