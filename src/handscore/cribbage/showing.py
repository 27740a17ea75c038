"""The show: what a hand or a crib scores with the starter."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from handscore.arguments import true_or_false
from handscore.cards import JOKER, Card, CardLike, HandLike, check_one_deck
from handscore.cards.plain_data import attributes
from handscore.counting import Item, Score
from handscore.counting.combinations import fifteens, kinds, pairs, runs
from handscore.cribbage.sizes import HAND_SIZES, USUAL_HAND
from handscore.cribbage.speech import aloud
from handscore.cribbage.suitless import note_missing_suits, read_loosely, told_apart
from handscore.errors import InputError, Place
from handscore.wording import counted

JACK = 11
STARTER = Place("the starter", "starter")


@dataclass(frozen=True)
class Show(Score):
    """The `Score` of a hand or crib in the show. It can also be read aloud."""

    @property
    def spoken(self) -> str:
        """The count as a player says it: "fifteen two, fifteen four, and a pair is six"."""
        return aloud(self.items)

    def to_dict(self) -> dict[str, Any]:
        """The score as plain data: what `handscore cribbage show --json` writes."""
        return attributes(self, "total", "items", "spoken")

    def __str__(self) -> str:
        return f"{super().__str__()} ({self.spoken})"


def show(hand: HandLike, starter: CardLike | None = None, *, crib: bool = False) -> Show:
    """Score a hand or a crib: its fifteens, pairs, runs, flush and nobs.

    Args:
        hand: Four cards, or three or five in five- and seven-card cribbage. Ranks alone
            will do, but score no flush and no nobs.
        starter: The card that was turned up. Without it, the fifth of five cards is the starter.
        crib: Whether the hand is the crib, where a flush must include the starter.

    Returns:
        The total, its items, and the count as a player says it.

    Examples:
        >>> show("7h 8c 8d Ks", "2c").spoken
        'fifteen two, fifteen four, and a pair is six'
    """
    held, turned = read_show(hand, starter)
    cards = (*held, turned)
    note_missing_suits(cards)
    suited = flush(held, turned, crib=true_or_false(crib, "crib"))
    return Show((*fifteens(cards), *pairs(cards), *runs(cards), *suited, *nobs(held, turned)))


def flush(hand: Sequence[Card], starter: Card, *, crib: bool) -> Iterator[Item]:
    """A hand of one suit scores its size, and 1 more with the starter, which a crib must have."""
    cards = (*hand, starter) if crib or starter.suit == hand[0].suit else hand
    if hand[0].suit:
        yield from (Item("flush", kind.cards, kind.points) for kind in kinds(cards))


def nobs(hand: Sequence[Card], starter: Card) -> Iterator[Item]:
    """The jack of the starter's suit scores 1."""
    for card in hand:
        if card.rank == JACK and card.suit == starter.suit != "":
            yield Item("nobs", (card,), points=1)


def read_show(hand: HandLike, starter: HandLike | None) -> tuple[tuple[Card, ...], Card]:
    """A hand and a starter that one deck could deal."""
    held = read_loosely(hand)
    if starter is None and len(held) == USUAL_HAND + 1:
        check_one_deck(cards := told_apart(held))
        return cards[:-1], cards[-1]
    if len(held) not in HAND_SIZES:
        raise InputError(
            f"The hand has {counted(len(held), 'card')}. Give four, apart from the starter; "
            "or three or five, in five- and seven-card cribbage."
        )
    check_one_deck(told_apart(held))
    *kept, turned = told_apart((*held, read_starter(starter)))
    held = tuple(kept)
    if turned in held:
        raise STARTER.error(
            f"{turned} is both the starter and card {held.index(turned) + 1} of the hand, "
            "and the deck has only one. Change one of them."
        )
    return held, turned


def read_starter(starter: HandLike | None) -> Card:
    with STARTER:
        cards = () if starter is None else read_loosely(starter)
    if len(cards) != 1:
        fault = f"has {len(cards):,} cards" if cards else "is missing"
        raise STARTER.error(f"The starter {fault}. Give the one card that was turned up.")
    if cards[0] == JOKER:
        raise STARTER.error("The starter is a joker, and cribbage has none. Give another card.")
    return cards[0]
