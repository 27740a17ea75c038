"""The play: what each card scores as it is laid down."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from handscore.arguments import true_or_false
from handscore.cards import Card, HandLike, check_one_deck
from handscore.cards.plain_data import attributes
from handscore.counting import Item, Score
from handscore.counting.combinations import FIFTEEN, SHORTEST_RUN, pairs, pips, runs
from handscore.cribbage.speech import OF_A_KIND
from handscore.cribbage.suitless import read_loosely, told_apart
from handscore.errors import InputError

LIMIT = 31

_TARGETS = {FIFTEEN: "fifteen", LIMIT: "thirty-one"}


@dataclass(frozen=True, eq=False)
class Peg(Score):
    """The `Score` of one card in the play. It is equal to any `Score` with the same items.

    Attributes:
        count: The running count after the card is played.
    """

    count: int

    def __eq__(self, other: object) -> bool:
        return self.items == other.items if isinstance(other, Score) else NotImplemented

    __hash__ = Score.__hash__

    def to_dict(self) -> dict[str, Any]:
        """The score as plain data: what `handscore cribbage peg --json` writes."""
        return attributes(self, "total", "items", "count")


def peg(cards: HandLike, *, last: bool = False) -> Peg:
    """Score the card that was just played.

    Args:
        cards: All the cards played since the count was 0, in order.
        last: Whether nobody can play after this card. That scores 1, unless the count is 31.

    Returns:
        The points for the last of the cards, and the running count.

    Raises:
        InputError: If the count passes 31.

    Examples:
        >>> score = peg("Kd 9c 4h 5s 3d")
        >>> score.total, score.count
        (5, 31)
    """
    if isinstance(cards, set | frozenset):
        raise InputError("A set has no order. Give a list of the cards, as they were played.")
    pile = told_apart(read_loosely(cards))
    if not pile:
        raise InputError("No cards were given. Give those played since the count was 0, in order.")
    check_one_deck(pile)
    for position, card in enumerate(pile, 1):
        if (count := count_of(pile[:position])) > LIMIT:
            raise InputError(
                f"{card} (card {position}) takes the count to {count}, and it may not pass "
                f"{LIMIT}. Give only the cards played since the count last started again.",
                where={"card": position},
            )
    return pegged(pile, "last card" if true_or_false(last, "last") else None)


def count_of(pile: Sequence[Card]) -> int:
    return sum(map(pips, pile))


def pegged(pile: tuple[Card, ...], ending: str | None) -> Peg:
    """The score of the top card. If it ends the count, `ending` is "go" or "last card"."""
    count = count_of(pile)
    target = [Item(_TARGETS[count], pile, points=2)] if count in _TARGETS else []
    end = [Item(ending, pile[-1:], points=1)] if ending and count < LIMIT else []
    return Peg((*target, *_of_a_kind(pile), *_run(pile), *end), count)


def _of_a_kind(pile: tuple[Card, ...]) -> Iterator[Item]:
    """The pairs among the cards of one rank that were played in a row."""
    newest_first = list(takewhile(lambda card: card.rank == pile[-1].rank, reversed(pile)))
    alike = tuple(reversed(newest_first))
    if points := sum(pair.points for pair in pairs(alike)):
        yield Item(OF_A_KIND[points], alike, points)


def _run(pile: tuple[Card, ...]) -> list[Item]:
    """The longest run made by the most recent cards, with no other card among them."""
    for length in range(len(pile), SHORTEST_RUN - 1, -1):
        if whole := [run for run in runs(pile[-length:]) if len(run.cards) == run.points == length]:
            return whole
    return []
