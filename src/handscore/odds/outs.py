"""Outs: the next cards that would help a hand. There are few to try, so this is plain Python."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, combinations, islice
from typing import Any, NamedTuple, TypeAlias

from handscore.cards import Card, HandLike, spell
from handscore.cards.parse import each_hand
from handscore.cards.plain_data import field_data
from handscore.errors import InputError, Place, option
from handscore.poker.checks import (
    BOARD,
    DEAD,
    HAND,
    Cards,
    are_different,
    check_deck,
    read_board,
    read_dead,
    read_hole,
)
from handscore.poker.descriptions import describe
from handscore.poker.game import Game, as_game
from handscore.poker.hand_classes import HandClass, HandOrder, Key
from handscore.poker.ranking import GROUPS, PAIR, TWO_PAIR
from handscore.poker.standings import class_of, half_standings, standings
from handscore.poker.tables import RANKERS, Ranker
from handscore.poker.winners import Seats, share_of, winners_of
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
    lead = _lead(winners_of(*standings(game, now.holes, now.board)))
    ahead = bool(now.others) and lead.share == 1
    cards = [] if ahead else sorted(unseen, reverse=True)
    gains, ties = _overtaking(now, lead, cards) if now.others else (_improving(now, cards), [])
    found = {card: _made(game, classes) for card, classes in gains.items()}
    groups: dict[str, list[Card]] = {name: [] for _, name in sorted(found.values(), reverse=True)}
    for card, (_, name) in found.items():
        groups[name].append(card)
    return Outs(
        cards=tuple(found),
        groups={name: tuple(group) for name, group in groups.items()},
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
    def holes(self) -> tuple[Cards, ...]:
        return (self.hole, *self.others)

    @property
    def board_is_full(self) -> bool:
        return len(self.board) == self.game.board

    def after(self, card: Card) -> "_Deal":
        if self.board_is_full:
            return self._replace(hole=(*self.hole, card))
        return self._replace(board=(*self.board, card))


class _Lead(NamedTuple):
    """Whether the hand wins each half of the pot alone, and its share of the whole."""

    halves: tuple[bool, ...]
    share: float


# For each half of the pot, the class that an out makes, or None if it gains nothing there.
_Gain: TypeAlias = tuple[HandClass | None, ...]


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
    if not are_different(game, *places.values()):
        check_deck(game, places)
    if deal.board_is_full and not (game.stud and len(hole) != game.hole):
        hint = "Leave out its last card." if game.board or game.stud else "Name another game."
        full = "the board" if game.board else f"a hand in {game}"
        raise InputError(f"No card is to come, since {full} is complete. {hint}")
    unseen = dict(game.copies)
    for card in chain(*places.values()):
        unseen[card] -= 1
        if not unseen[card]:
            del unseen[card]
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


@lru_cache(maxsize=4096)
def _lead(winners: tuple[Seats, Seats]) -> _Lead:
    return _Lead(tuple(half == (0,) for half in winners), float(share_of(0, winners)))


def _next_standings(ranker: Ranker, now: _Deal, cards: Sequence[Card]) -> Iterable[Sequence[Any]]:
    """After each card, every hand's standing in one half of the pot."""
    sizes = {(len(hole), len(now.board) + 1) for hole in now.holes}
    if now.board_is_full or not sizes <= ranker.sizes:
        deals = map(now.after, cards)
        return (half_standings(ranker, deal.holes, deal.board) for deal in deals)
    shared, keys = ranker.keys_of(now.board), ranker.keys_of(cards)
    each = [ranker.next_strengths(ranker.keys_of(hole), shared, keys) for hole in now.holes]
    return zip(*each, strict=True)


def _class_after(ranker: Ranker, now: _Deal, card: Card, standing: Any) -> HandClass:
    if standing and isinstance(standing, int):  # It is a strength.
        return ranker.order.classes[standing - 1]
    then = now.after(card)
    return class_of(ranker, then.hole, then.board)


def _overtaking(
    now: _Deal, before: _Lead, cards: Sequence[Card]
) -> tuple[dict[Card, _Gain], list[Card]]:
    """The cards that would win a half of the pot alone, and those that gain only by a tie."""
    rankers, gains, ties = RANKERS[now.game], {}, []
    each_half = [_next_standings(ranker, now, cards) for ranker in rankers]
    for card, halves in zip(cards, zip(*each_half, strict=True), strict=True):
        after = _lead(winners_of(*halves))
        if after.share <= before.share:
            continue
        gain = tuple(
            _class_after(ranker, now, card, half[0]) if leads and not led else None
            for ranker, half, leads, led in zip(
                rankers, halves, after.halves, before.halves, strict=False
            )
        )
        if any(gain):
            gains[card] = gain
        else:
            ties.append(card)
    return gains, ties


def _improving(now: _Deal, cards: Sequence[Card]) -> dict[Card, _Gain]:
    each_half = [_improvements(ranker, now, cards) for ranker in RANKERS[now.game]]
    gains = zip(cards, zip(*each_half, strict=True), strict=True)
    return {card: gain for card, gain in gains if any(gain)}


def _improvements(ranker: Ranker, now: _Deal, cards: Sequence[Card]) -> Iterator[HandClass | None]:
    """For each card, the class that it makes if that is a higher category, or any better low."""
    order, old = ranker.order, class_of(ranker, now.hole, now.board)
    to_beat = order.standing(old)
    kept = old.category if to_beat and not order.ranking.low else None
    for card, (standing,) in zip(cards, _next_standings(ranker, now, cards), strict=True):
        new = _class_after(ranker, now, card, standing) if standing else old
        is_better = new.category != kept and order.standing(new) > to_beat
        yield new if is_better and not _is_everyones(ranker, now, card, new) else None


def _is_everyones(ranker: Ranker, now: _Deal, card: Card, new: HandClass) -> bool:
    """Whether the board gives the same to every player."""
    if now.board_is_full:
        return False
    order, shared = ranker.order, _board_alone(ranker, (*now.board, card))
    if new.category == TWO_PAIR and shared.category == PAIR and not order.ranking.low:
        return _board_alone(ranker, now.board).category != PAIR  # The card only paired the board.
    same_category = new.category == shared.category
    return same_category and _without_kickers(order, new) == _without_kickers(order, shared)


def _without_kickers(order: HandOrder, hand_class: HandClass) -> HandClass:
    grouped = sum(GROUPS.get(hand_class.category, ()))
    if order.ranking.low or not grouped:
        return hand_class
    return hand_class._replace(ranks=hand_class.ranks[:grouped])


def _board_alone(ranker: Ranker, board: Cards) -> HandClass:
    """The best that the board gives to every player."""
    game, order = ranker.game, ranker.order
    if not game.must_play:
        return class_of(ranker, (), board)
    playing = max(1, min(order.ranking.size - game.must_play, len(board)))
    free = _without_must_play(game)[ranker.half]
    return max((class_of(free, (), part) for part in combinations(board, playing)), key=order.key)


@lru_cache(maxsize=32)
def _without_must_play(game: Game) -> tuple[Ranker, ...]:
    return RANKERS[replace(game, must_play=None)]


@lru_cache(maxsize=4096)
def _made(game: Game, gain: _Gain) -> tuple[tuple[Key, ...], str]:
    """A key to sort by, and a name for what a card makes in the halves that it gains."""
    halves = list(zip(game.orders, gain, strict=True))
    names = [
        describe(made, order.ranking) if order.ranking.low else made.category
        for order, made in halves
        if made
    ]
    keys = [order.key(made) if made else () for order, made in halves]
    return ((len(names),), *keys), " and ".join(names)
