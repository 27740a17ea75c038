"""Outs: the next cards that would help a hand. There are few to try, so this is plain Python."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from handscore.cards import Card, HandLike, spell
from handscore.cards.parse import each_hand
from handscore.cards.plain_data import field_data
from handscore.errors import InputError, Place, option
from handscore.odds.next_cards import Deal, improving, lead_of, name_gain, overtaking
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
from handscore.poker.game import Game, as_game
from handscore.poker.standings import standings
from handscore.poker.winners import winners_of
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
    lead = lead_of(winners_of(*standings(game, now.holes, now.board)))
    ahead = bool(now.others) and lead.share == 1
    cards = [] if ahead else sorted(unseen, reverse=True)
    gains, ties = overtaking(now, lead, cards) if now.others else (improving(now, cards), [])
    found = {card: name_gain(game, classes) for card, classes in gains.items()}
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


def _read(
    game: Game, hand: HandLike, board: HandLike, against: Iterable[HandLike], dead: HandLike
) -> tuple[Deal, dict[Card, int]]:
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
    deal = Deal(game, hole, read_board(game, board), tuple(others))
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
