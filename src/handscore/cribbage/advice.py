"""Which cards to throw to the crib."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from handscore.arguments import true_or_false, whole_number
from handscore.cards import (
    DECK,
    Card,
    HandLike,
    check_one_deck,
    rank_index,
    spell,
    suit_index,
)
from handscore.cards.plain_data import field_data
from handscore.cribbage.cribs import Cribs
from handscore.cribbage.showing import flush, nobs
from handscore.cribbage.sizes import PLAYERS, USUAL_HAND
from handscore.cribbage.suitless import note_missing_suits, read_loosely, told_apart
from handscore.cribbage.tables import KEYS, key_of, rank_points
from handscore.cribbage.throws import habits_of, others_throws
from handscore.errors import InputError, option
from handscore.wording import counted, quote

OPPONENTS = ("skilled", "random")
NET_DIGITS = 12  # Beyond this many decimal places, equal nets may differ by rounding.


@dataclass(frozen=True)
class Discard:
    """One way to discard, and what it scores on average.

    Attributes:
        discard: The cards thrown to the crib.
        keep: The cards kept.
        hand: The exact average score of the kept cards, over all starters.
        lowest: Their lowest score with any starter.
        highest: Their highest score with any starter.
        crib: The average score of the crib.
        net: `hand + crib` for the dealer, and `hand - crib` otherwise.
    """

    discard: tuple[Card, ...]
    keep: tuple[Card, ...]
    hand: float
    lowest: int
    highest: int
    crib: float
    net: float

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain data: one entry of `handscore cribbage discard --json`."""
        return field_data(self)

    def __str__(self) -> str:
        return (
            f"Throw {spell(self.discard)} and keep {spell(self.keep)}: hand {self.hand:.2f} "
            f"({self.lowest} to {self.highest}), crib {self.crib:.2f}, net {self.net:.2f}"
        )


def discards(
    hand: HandLike, *, dealer: bool, players: int = 2, opponent: str = "skilled"
) -> list[Discard]:
    """Rank every way to discard.

    Only the points of the show count. The play and the score on the board are not considered.

    Args:
        hand: The cards dealt: six with two players, and five with three or four.
        dealer: Whether the crib is yours or, with four players, your partner's.
        players: 2, 3 or 4.
        opponent: How the others discard: `"skilled"` as good players do, or `"random"`.

    Returns:
        The discards, with the best `net` first.

    Examples:
        >>> print(discards("5h 5c 6d 7s Jh Kc", dealer=True, opponent="random")[0])
        Throw 6d 7s and keep 5h 5c Jh Kc: hand 12.41 (10 to 20), crib 5.32, net 17.73
    """
    dealer = true_or_false(dealer, "dealer")
    players = whole_number(players, "players", PLAYERS[0], PLAYERS[-1])
    if not isinstance(opponent, str) or opponent not in OPPONENTS:
        raise InputError(
            option("opponent") + f' must be "skilled" or "random", not {quote(opponent)}.'
        )
    dealt = _read_deal(hand, players)
    unseen = [card for card in DECK if card not in dealt]
    cribs = Cribs(unseen, others_throws(habits_of(opponent, players), players, dealer))

    def judge(discard: tuple[Card, ...]) -> Discard:
        keep = tuple(card for card in dealt if card not in discard)
        shows = _shows(keep, unseen)
        average, crib = sum(shows) / len(shows), cribs.average(discard)
        net = average + crib if dealer else average - crib
        return Discard(discard, keep, average, min(shows), max(shows), crib, net)

    return sorted(
        map(judge, combinations(dealt, len(dealt) - USUAL_HAND)), key=_merit, reverse=True
    )


def cards_dealt(players: int) -> int:
    return USUAL_HAND + (2 if players == 2 else 1)


def _shows(keep: Sequence[Card], starters: Sequence[Card]) -> list[int]:
    """The total of the show with each starter."""
    points, key = rank_points(), key_of(keep)
    by_suit = {
        suit: sum(item.points for item in (*flush(keep, card, crib=False), *nobs(keep, card)))
        for suit, card in {suit_index(card): card for card in starters}.items()
    }
    return [points[key + KEYS[rank_index(card)]] + by_suit[suit_index(card)] for card in starters]


def _merit(choice: Discard) -> tuple[float, float, list[Card]]:
    """The sort key: net, then hand, then the cards, so that the order given does not matter."""
    return round(choice.net, NET_DIGITS), choice.hand, sorted(choice.keep)


def _read_deal(hand: HandLike, players: int) -> tuple[Card, ...]:
    dealt = read_loosely(hand)
    if len(dealt) != cards_dealt(players):
        raise InputError(
            f"The hand has {counted(len(dealt), 'card')}, and each of {players} players is dealt "
            f"{cards_dealt(players)}. Give all that you were dealt, or change the number of "
            "players: two have six cards each, and three or four have five."
        )
    dealt = told_apart(dealt)
    check_one_deck(dealt)
    note_missing_suits(dealt)
    return dealt
