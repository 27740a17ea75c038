"""The ways to hold some of a hand's cards. A choice has a bit set for each card that is kept."""

from collections.abc import Sequence

from handscore.cards import Card


def choices_of(size: int) -> list[int]:
    """In the order that settles ties: more cards first, and then earlier ones."""
    return sorted(range(1 << size), key=lambda choice: (-choice.bit_count(), choice))


def kept(hand: Sequence[Card], choice: int) -> tuple[Card, ...]:
    return tuple(card for place, card in enumerate(hand) if choice >> place & 1)
