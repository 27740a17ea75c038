"""The players that a user typed, in the syntax that the user chose."""

from collections.abc import Iterable
from typing import TypeVar

from handscore.odds.players import known_cards
from handscore.poker.checks import player_place
from handscore.poker.game import Game
from handscore.ranges.range import Range
from handscore.ranges.reading import Syntax, check_syntax

Player = TypeVar("Player")


def in_syntax(players: Iterable[Player], game: Game, syntax: Syntax) -> list[Player | Range]:
    """Text is left for the caller to read, unless the syntax is forced and it is no plain hand."""
    check_syntax(syntax, game)
    read: list[Player | Range] = [*players]
    for place, player in enumerate(read):
        if syntax == "ppt" and isinstance(player, str) and not _is_a_hand(player, game):
            with player_place("player", place + 1):
                read[place] = Range(player, game=game, syntax=syntax)
    return read


def _is_a_hand(text: str, game: Game) -> bool:
    return "," not in text and bool(known_cards(text, game))
