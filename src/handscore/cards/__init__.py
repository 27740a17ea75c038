"""Cards, and reading them as people write them."""

from handscore.cards.card import CARDS, DECK, JOKER, Card, CardLike, HandLike, spell
from handscore.cards.codes import NO_CARD, rank_index, suit_index
from handscore.cards.parse import MAX_CARDS, check_one_deck, parse_cards

__all__ = [
    "CARDS",
    "DECK",
    "JOKER",
    "MAX_CARDS",
    "NO_CARD",
    "Card",
    "CardLike",
    "HandLike",
    "check_one_deck",
    "parse_cards",
    "rank_index",
    "spell",
    "suit_index",
]
