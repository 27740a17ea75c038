"""Outs: the next cards that would help a hand. There are few to try, so this is plain Python."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations, islice
from typing import Any, NamedTuple

from handscore.cards import Card, HandLike, spell
from handscore.cards.parse import each_hand
from handscore.cards.plain_data import field_data
from handscore.errors import InputError, Place, option
from handscore.poker.best_five import best_class
from handscore.poker.checks import (
    BOARD,
    DEAD,
    HAND,
    Cards,
    check_deck,
    read_board,
    read_dead,
    read_hole,
)
from handscore.poker.descriptions import describe
from handscore.poker.game import Game, as_game
from handscore.poker.hand_classes import HandClass, HandOrder, Key
from handscore.poker.ranking import GROUPS, PAIR, TWO_PAIR
from handscore.poker.winners import share_of, winners_of
from handscore.wording import counted, quote, sentence

MAX_OPPONENTS = 52
ONLY_A_TIE = "only a tie"


@dataclass(frozen=True, kw_only=True)
class Outs:
    """The next cards that would put a hand in the lead or, with no opponents, improve it.

    Attributes:
        cards: The outs, highest first. With several decks, each is listed once.
        groups: The same cards by the hand that they make, such as `"flush"`, best first.
        ties: Other cards that would win more of the pot, but only by tying.
        count: How many outs are left in the deck, copies included.
        unseen: How many cards are left in the deck.
        ahead: Whether the hand would already win the whole pot. If so, it has no outs.
    """

    cards: Cards
    groups: dict[str, Cards]
    ties: Cards
    count: int
    unseen: int
    ahead: bool

    @property
    def chance(self) -> float:
        """The chance that the next card is an out: `count / unseen`."""
        return self.count / self.unseen

    def to_dict(self) -> dict[str, Any]:
        """The result as plain data: what `handscore outs --json` writes."""
        return field_data(self) | {"chance": self.chance}

    def __str__(self) -> str:
        groups = {**self.groups, ONLY_A_TIE: self.ties}
        lines = (f"{sentence(name)}: {spell(cards)}" for name, cards in groups.items() if cards)
        return "\n".join([headline(self), *lines])


def headline(result: Outs) -> str:
    if result.ahead:
        return "The hand is ahead already, so it needs no outs."
    among = f"among {counted(result.unseen, 'unseen card')}"
    if not result.count:
        return f"No outs {among}."
    return f"{counted(result.count, 'out')} {among}: {result.chance:.1%} on the next card."


def outs(
    hand: HandLike,
    board: HandLike = (),
    against: Iterable[HandLike] = (),
    *,
    dead: HandLike = (),
    game: str | Game = "holdem",
) -> Outs:
    """List a hand's outs for the next card.

    In stud, the next card goes to the hand itself, and the opponents' hands stay as they are.

    Args:
        hand: The player's hole cards.
        board: The community cards so far. At least one card must be still to come.
        against: Up to 52 opponents' exact hands. With none, an out is a card that improves the
            hand, unless the board gives the same to everyone.
        dead: Other cards that are out of the deck.
        game: A game with a board, or a stud game, or the name of one.

    Returns:
        The outs, grouped by the hand that they make.

    Examples:
        >>> print(outs("Ah Kh", "2h 7h 9c", ["Qs Qd"]))
        15 outs among 45 unseen cards: 33.3% on the next card.
        Flush: Qh Jh Th 9h 8h 6h 5h 4h 3h
        Pair: As Ad Ac Ks Kd Kc
    """
    game = as_game(game)
    now, unseen = _read(game, hand, board, against, dead)
    standing = _standing(now)
    found: dict[Card, tuple[list[Key], str]] = {}
    ties: list[Card] = []
    ahead = bool(now.others) and standing.share == 1
    for card in () if ahead else sorted(unseen, reverse=True):
        after = _standing(now.after(card))
        if any(gains := _gains(standing, after)):
            found[card] = _made(game, after.hand_classes, gains)
        elif after.share > standing.share:
            ties.append(card)
    best_first = sorted(found.values(), reverse=True)
    return Outs(
        cards=tuple(found),
        groups={
            name: tuple(card for card in found if found[card][1] == name) for _, name in best_first
        },
        ties=tuple(ties),
        count=sum(unseen[card] for card in found),
        unseen=sum(unseen.values()),
        ahead=ahead,
    )


class _Deal(NamedTuple):
    game: Game
    hole: Cards
    board: Cards
    others: tuple[Cards, ...]

    @property
    def board_is_full(self) -> bool:
        return len(self.board) == self.game.board

    def after(self, card: Card) -> "_Deal":
        if self.board_is_full:
            return self._replace(hole=(*self.hole, card))
        return self._replace(board=(*self.board, card))


class _Standing(NamedTuple):
    """For each half of the pot, the hand's class and whether it leads alone; and its share."""

    deal: _Deal
    hand_classes: list[HandClass]
    leads: list[bool]
    share: Fraction


def _read(
    game: Game, hand: HandLike, board: HandLike, against: Iterable[HandLike], dead: HandLike
) -> tuple[_Deal, dict[Card, int]]:
    """The deal so far, and how many of each card are left."""
    hands = [against] if isinstance(against, str) or _is_range_object(against) else against
    opponents = list(islice(each_hand(hands), MAX_OPPONENTS + 1))
    if len(opponents) > MAX_OPPONENTS:
        raise InputError(
            f"There can be at most {MAX_OPPONENTS} opponents. Give fewer.", option="against"
        )
    places = {HAND: read_hole(game, hand)}
    for number, other in enumerate(opponents, 1):
        place = Place(f"opponent {number}", "against", opponent=number)
        with place:
            places[place] = _read_opponent(game, other)
    hole, *others = places.values()
    deal = _Deal(game, hole, read_board(game, board), tuple(others))
    places |= {BOARD: deal.board, DEAD: read_dead(dead)}
    check_deck(game, places)
    if deal.board_is_full and not (game.stud and len(hole) != game.hole):
        hint = "Leave out its last card." if game.board or game.stud else "Name another game."
        full = "the board" if game.board else f"a hand in {game}"
        raise InputError(f"No card is to come, since {full} is complete. {hint}")
    seen = [card for cards in places.values() for card in cards]
    unseen = {card: left for card, n in game.copies.items() if (left := n - seen.count(card))}
    if not unseen:
        raise InputError("No card is left in the deck. Give fewer opponents or dead cards.")
    return deal, unseen


def _is_range_object(value: object) -> bool:
    return hasattr(value, "without")  # To import Range would load NumPy.


def _read_opponent(game: Game, hand: HandLike) -> Cards:
    try:
        return read_hole(game, hand)
    except InputError:
        from handscore.odds.players import is_range

        if not is_range(hand, game):
            raise
    raise InputError(
        f"{quote(hand)} is a range, and outs are against exact hands. Give the cards, or see what "
        "each next card does against the range: use equity with " + option("by_card") + "."
    )


def _standing(deal: _Deal) -> _Standing:
    own, standings = [], []
    for order in deal.game.orders:
        holes = (deal.hole, *deal.others)
        classes = [best_class(deal.game, order, hole, deal.board) for hole in holes]
        own.append(classes[0])
        standings.append([order.standing(hand_class) for hand_class in classes])
    halves = winners_of(*standings)
    leads = [half == (0,) for half in halves[: len(own)]]
    return _Standing(deal, own, leads, share_of(0, halves))


def _gains(now: _Standing, then: _Standing) -> list[bool]:
    """For each half of the pot, whether the card dealt between `now` and `then` is an out."""
    if now.deal.others:
        halves = zip(now.leads, then.leads, strict=True)
        return [leads and not led and then.share > now.share for led, leads in halves]
    return [
        _improves(order, now.deal, then.deal, old, new)
        for order, old, new in zip(
            now.deal.game.orders, now.hand_classes, then.hand_classes, strict=True
        )
    ]


def _improves(order: HandOrder, now: _Deal, then: _Deal, old: HandClass, new: HandClass) -> bool:
    """A higher category, or any better low, unless the board gives the same to everyone."""
    same_category = not order.ranking.low and order.qualifies(old) and new.category == old.category
    if same_category or order.standing(new) <= order.standing(old):
        return False
    if len(then.board) == len(now.board):
        return True
    shared = _board_alone(order, then)
    if new.category == TWO_PAIR and shared.category == PAIR and not order.ranking.low:
        return _board_alone(order, now).category == PAIR  # Or the card only paired the board.
    return _without_kickers(order, new) != _without_kickers(order, shared)


def _without_kickers(order: HandOrder, hand_class: HandClass) -> HandClass:
    grouped = sum(GROUPS.get(hand_class.category, ()))
    if order.ranking.low or not grouped:
        return hand_class
    return hand_class._replace(ranks=hand_class.ranks[:grouped])


def _board_alone(order: HandOrder, deal: _Deal) -> HandClass:
    """The best that the board gives to every player."""
    game = replace(deal.game, must_play=None)
    playing = order.ranking.size - deal.game.must_play if deal.game.must_play else len(deal.board)
    choices = combinations(deal.board, max(1, min(playing, len(deal.board))))
    return max((best_class(game, order, cards, ()) for cards in choices), key=order.key)


def _made(
    game: Game, hand_classes: Sequence[HandClass], gains: Sequence[bool]
) -> tuple[list[Key], str]:
    """A key to sort by, and a name for what a card makes in the halves that it gains."""
    halves = list(zip(game.orders, hand_classes, gains, strict=True))
    names = [
        describe(hand_class, order.ranking) if order.ranking.low else hand_class.category
        for order, hand_class, gained in halves
        if gained
    ]
    keys = [order.key(hand_class) if gained else () for order, hand_class, gained in halves]
    return [(len(names),), *keys], " and ".join(names)
