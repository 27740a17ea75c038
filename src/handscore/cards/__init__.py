"""Cards, and reading them as people write them."""

from handscore.cards.card import DECK, JOKER, NO_CARD, Card, CardLike, HandLike, spell
from handscore.cards.errors import InputError, quote, whole_number
from handscore.cards.parse import MAX_CARDS, check_one_deck, parse_cards

__all__ = [
    "DECK",
    "JOKER",
    "MAX_CARDS",
    "NO_CARD",
    "Card",
    "CardLike",
    "HandLike",
    "InputError",
    "check_one_deck",
    "parse_cards",
    "quote",
    "spell",
    "whole_number",
]
