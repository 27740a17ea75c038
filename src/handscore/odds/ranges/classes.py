"""The classes of two-card hands: pairs, suited and offsuit, as the grid lays them out."""

from collections.abc import Sequence

from handscore.odds.ranges.patterns import Deck, Pattern, rank_of


def grid(deck: Deck) -> list[list[Pattern]]:
    """Pairs on the diagonal, suited hands above it and offsuit hands below."""
    return [[class_at(row, column) for column in deck.ranks] for row in deck.ranks]


def classes(deck: Deck) -> list[Pattern]:
    return [pattern for row in grid(deck) for pattern in row]


def class_at(row: int, column: int) -> Pattern:
    suited = None if row == column else row > column
    return Pattern(ranks=(max(row, column), min(row, column)), suited=suited)


def class_of(hand: Sequence[int]) -> Pattern:
    low, high = sorted(map(rank_of, hand))
    return class_at(high, low) if hand[0] % 4 == hand[1] % 4 else class_at(low, high)
