"""The classes of two-card hands: pairs, suited and offsuit, as the grid lays them out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from handscore.cards import JOKER, suit_index
from handscore.ranges.patterns import DeckSpec, Pattern, rank_of


def grid(deck: DeckSpec) -> list[list[Pattern]]:
    """Pairs on the diagonal, suited hands above it and offsuit hands below."""
    return [[class_at(row, column) for column in deck.ranks] for row in deck.ranks]


def classes(deck: DeckSpec) -> list[Pattern]:
    return [pattern for row in grid(deck) for pattern in row]


def class_at(row: int, column: int) -> Pattern:
    suited = None if row == column else row > column
    return Pattern(ranks=(max(row, column), min(row, column)), suited=suited)


def class_of(hand: Sequence[int]) -> Pattern:
    low, high = sorted(map(rank_of, hand))
    return (
        class_at(high, low) if suit_index(hand[0]) == suit_index(hand[1]) else class_at(low, high)
    )


def class_means(combos: Iterable[tuple[Sequence[int], float, float]]) -> dict[str, float]:
    """The mean of each class by its name, from combos with a value and a frequency.

    A hand with a joker is in no class.
    """
    totals: dict[str, float] = defaultdict(float)
    counts: dict[str, float] = defaultdict(float)
    for cards, value, frequency in combos:
        if frequency and JOKER not in cards:
            name = str(class_of(cards))
            totals[name] += value * frequency
            counts[name] += frequency
    return {name: totals[name] / counts[name] for name in totals}
