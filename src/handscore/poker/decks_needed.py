"""Playing hands that repeat a card, with as many decks as they need."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from handscore.cards import JOKER, Card
from handscore.errors import Message, keyword
from handscore.poker.game import Game


def with_enough_decks(game: Game, hands: Iterable[Sequence[Card]]) -> Game:
    """The game with the fewest decks that could have dealt these hands."""
    copies = Counter(card for hand in hands for card in hand if card != JOKER)
    decks = max(copies.values(), default=1)
    return game if decks <= game.decks else replace(game, decks=decks)


def decks_notice(game: Game) -> Message:
    played = f"Cards repeat, so this is played with {game.decks:,} decks ("
    return played + keyword("decks", 1) + " forbids that)."
